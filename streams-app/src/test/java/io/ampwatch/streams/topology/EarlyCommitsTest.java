package io.ampwatch.streams.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.transport.kafka.Topic;
import java.time.Instant;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.processor.api.MockProcessorContext.CapturedPunctuator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EarlyCommitsTest {
    private static final Instant NOW = Instant.parse("2026-03-02T00:00:00Z");

    private final MockProcessorContext<Void, Void> context = new MockProcessorContext<>();
    private final EarlyCommits commits = new EarlyCommits(context);

    @ParameterizedTest
    @CsvSource({"0, true", "99, true", "100, false", "20000, false", "-20000, false"})
    void aPageIsCommittedAtOnceOnlyIfItsSampleHasNotWaited(long waitedMillis, boolean committed) {
        context.setCurrentSystemTimeMs(NOW.toEpochMilli() + waitedMillis);
        commits.read(NOW);
        commits.atOnce();

        assertThat(context.committed()).isEqualTo(committed);
    }

    @Test
    void anAlertIsCommittedWithTheNextTimerHoweverBusyTheTaskIs() {
        write(Topic.SPACE_STATUS, 0);
        write(Topic.ALERTS, 100);
        write(Topic.SPACE_STATUS, 200);
        assertThat(commitsAt(200)).isTrue();

        write(Topic.SPACE_STATUS, 400);
        assertThat(commitsAt(400)).isFalse();
    }

    @Test
    void statusesAreCommittedEarlyOnceTheInputPauses() {
        write(Topic.SPACE_STATUS, 0);
        write(Topic.SPACE_STATUS, 190);
        assertThat(commitsAt(200)).isFalse();
        assertThat(commitsAt(400)).isTrue();

        assertThat(context.scheduledPunctuators()).singleElement().matches(CapturedPunctuator::cancelled);
    }

    private void write(Topic topic, long millis) {
        context.setCurrentSystemTimeMs(NOW.toEpochMilli() + millis);
        commits.read(NOW);
        commits.wrote(topic);
    }

    private boolean commitsAt(long millis) {
        context.resetCommit();
        context.scheduledPunctuators().stream()
                .filter(timer -> !timer.cancelled())
                .forEach(timer -> timer.getPunctuator().punctuate(NOW.toEpochMilli() + millis));
        return context.committed();
    }
}
