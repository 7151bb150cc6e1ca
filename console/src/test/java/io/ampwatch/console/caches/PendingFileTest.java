package io.ampwatch.console.caches;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.avro.Silence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PendingFileTest {
    private static final Instant AT = Instant.parse("2026-03-02T00:00:00Z");

    @TempDir
    Path folder;

    @Test
    void onlyTheChangesThatKafkaHasNotTakenAreBackAfterARestart() throws InterruptedException {
        Changes before = start();
        before.add("silence/stored", silence("stored"), AT);
        before.add("silence/waiting", silence("waiting"), AT);
        before.settle(before.next(), null);

        Changes after = start();

        assertThat(after.recent(AT))
                .containsExactly(new Changes.Change(
                        "silence/waiting", silence("waiting"), AT, Changes.State.PENDING, null, null));
        after.settle(after.next(), null);
        assertThat(start().recent(AT)).isEmpty();
    }

    @Test
    void aDamagedFileKeepsNeitherTheConsoleFromStartingNorNewChangesFromBeingSaved() throws IOException {
        Files.writeString(folder.resolve("changes"), "damaged");

        start().add("silence/new", silence("new"), AT);

        assertThat(start().pending(Silence.class)).containsExactly(silence("new"));
    }

    private Changes start() {
        Changes changes = new Changes();
        new PendingFile(folder.resolve("changes")).keep(changes);
        return changes;
    }

    private static Silence silence(String id) {
        return new Silence(
                id,
                AlertMatcher.of(List.of("prod"), List.of(), List.of(), List.of(), List.of(), List.of()),
                AT,
                AT.plusSeconds(60),
                "dba",
                "two\nlines");
    }
}
