package io.ampwatch.sink.receivers;

import static io.ampwatch.sink.Samples.START;

import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.LimitChange;
import io.ampwatch.schemas.avro.LimitsInForce;
import io.ampwatch.schemas.avro.Notice;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Outcome;
import io.ampwatch.schemas.avro.PastAbort;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.schemas.episodes.Story;
import io.ampwatch.sink.Samples;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Digests for tests, in which every entry is about one name. */
public final class Digests {
    private Digests() {}

    /** So many pages, and so many each of warnings, of spaces that will be full, and of findings. */
    public static Message of(String name, int pages, int others) {
        List<Alert> warnings = Collections.nCopies(others, Samples.firing(name, Severity.WARNING, START));
        List<Alert> findings = Collections.nCopies(Math.min(others, 20), Samples.firing(name, Severity.INFO, START));
        return Message.of("m1", Occasion.DIGEST, findings, others, START)
                .with(Night.of(
                        Collections.nCopies(pages, page(name)),
                        warnings,
                        warnings,
                        Map.of(),
                        List.of(),
                        ZoneId.of("Europe/Paris")));
    }

    private static Story page(String name) {
        Instant end = START.plusSeconds(900);
        Episode episode = EpisodeUpdates.merge(
                EpisodeUpdates.of(Samples.firing(name, Severity.CRITICAL, START)),
                EpisodeUpdates.of(Samples.resolved(name, end)));
        episode.setNotices(List.of(notice("pager", Outcome.ACCEPTED), notice("chat", Outcome.FAILED)));
        return new Story(
                episode,
                List.of(new PastAbort(
                        "prod", SpaceKind.PERM, new Abort(name, 2644, START.plusSeconds(300), "etl", 1L), null)),
                List.of(new LimitChange(
                        "prod",
                        name,
                        SpaceKind.PERM,
                        end,
                        new LimitsInForce(1000L, 0, 0, 2),
                        new LimitsInForce(2000L, 0, 0, 2))));
    }

    private static Notice notice(String receiver, Outcome outcome) {
        return new Notice(receiver, START, AlertState.FIRING, Severity.CRITICAL, false, outcome, START, START, "");
    }
}
