package io.ampwatch.sink.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.sink.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.Test;

class AcknowledgementWatchTest {
    private final List<Episode> history = new ArrayList<>();
    private final List<AcknowledgedAlert> stored = new ArrayList<>();
    private boolean kafkaIsDown;
    private final AcknowledgementWatch watch = new AcknowledgementWatch(this::store, history::add);

    private void store(String key, AcknowledgedAlert value) {
        if (kafkaIsDown) {
            throw new KafkaException("down");
        }
        stored.add(value);
    }

    private static Instant minute(int minute) {
        return Samples.START.plusSeconds(60L * minute);
    }

    private void hear(Severity severity, int minute) {
        watch.hear(Samples.firing("a", severity, minute(minute)), minute(minute));
    }

    private void acknowledge(Severity severity, int minute) {
        watch.hear(
                Acknowledgements.of(Samples.firing("a", severity, minute(minute)), minute(minute), "ann", "On it"),
                minute(minute));
    }

    @Test
    void oneThatOutlastsAnEasingEndsForGoodAtTheRelapseAndTheEndWaitsForKafka() throws InterruptedException {
        hear(Severity.CRITICAL, 0);
        acknowledge(Severity.CRITICAL, 0);
        hear(Severity.WARNING, 1);
        kafkaIsDown = true;
        hear(Severity.CRITICAL, 2);
        watch.storeEnds();
        hear(Severity.WARNING, 3);
        kafkaIsDown = false;
        watch.storeEnds();
        watch.storeEnds();

        Acknowledgement ended = new Acknowledgement(minute(0), "ann", "On it", minute(2), AcknowledgementEnd.WORSE);
        assertThat(stored).map(AcknowledgedAlert::getAcknowledgement).containsExactly(ended);
        assertThat(history.stream().reduce(EpisodeUpdates::merge).orElseThrow().getAcknowledgements())
                .containsExactly(ended);
    }

    @Test
    void oneThatComesAfterItsAlertGotWorseEndsAtOnce() throws InterruptedException {
        hear(Severity.CRITICAL, 5);
        acknowledge(Severity.WARNING, 0);
        watch.storeEnds();

        assertThat(stored).singleElement().matches(Acknowledgements::hasEnded);
    }

    @Test
    void anEarlierRecordOfTheAlertEndsNothing() throws InterruptedException {
        hear(Severity.CRITICAL, 0);
        acknowledge(Severity.WARNING, 5);
        hear(Severity.WARNING, 5);
        watch.storeEnds();

        assertThat(stored).isEmpty();
    }

    @Test
    void aNewOneIsNotOverwrittenByTheEndOfTheLast() throws InterruptedException {
        acknowledge(Severity.WARNING, 0);
        hear(Severity.CRITICAL, 1);
        acknowledge(Severity.CRITICAL, 1);
        watch.storeEnds();

        assertThat(stored).isEmpty();
    }
}
