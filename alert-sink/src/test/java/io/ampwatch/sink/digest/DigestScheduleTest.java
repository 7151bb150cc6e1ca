package io.ampwatch.sink.digest;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.Samples;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.sink.routing.WindowSettings;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DigestScheduleTest {
    private static final Instant DUE = Samples.START.plus(Duration.ofHours(8));

    private final Map<Topic, List<Alert>> topics = new EnumMap<>(Topic.class);
    private final Routing routing =
            new Routing(Samples.settings(ReceiverSettings.class, "name: 'r', type: 'log'"), List.of(), alert -> true);
    private final ActiveSilences silences = new ActiveSilences(
            List.of(Samples.settings(WindowSettings.class, "from: '7:00', to: '9:00', database: ['nightly']")));
    private final DigestSchedule schedule = new DigestSchedule(
            () -> new MemoryArchive(topics, Map.of(), List.of()),
            new DigestSettings("8:00", "UTC"),
            silences,
            List.of(new DigestDone("r", DUE.minus(Duration.ofDays(1)))));

    /** The finding's summary is its id and its impact. */
    private void write(Topic topic, String id, int minute, long impact) {
        Alert finding = Samples.wording(id, Samples.START.plusSeconds(60L * minute), id + " " + impact);
        finding.setSeverity(Severity.INFO);
        finding.setImpactBytes(impact);
        topics.computeIfAbsent(topic, none -> new ArrayList<>()).add(finding);
    }

    private static List<String> words(Message digest) {
        return digest.parts().stream().map(part -> part.getAlert().getSummary()).toList();
    }

    @Test
    void findingsAreRankedAndWordedByTheirLatestFigures() {
        write(Topic.TABLE_ALERTS, "table", 0, 1);
        write(Topic.TABLE_ALERT_WORDINGS, "table", 5, 30);
        write(Topic.ALERTS, "space", 0, 40);
        write(Topic.ALERT_WORDINGS, "space", 5, 20);
        write(Topic.TABLE_ALERTS, "ahead", 5, 10);
        write(Topic.TABLE_ALERT_WORDINGS, "ahead", 0, 99);
        write(Topic.TABLE_ALERT_WORDINGS, "not-firing", 5, 99);

        assertThat(words(schedule.due(routing, false, DUE).orElseThrow()))
                .containsExactly("table 30", "space 20", "ahead 10");
    }

    @Test
    void whatAWindowKeptOutOfTheDigestFollowsOnceWhenItEnds() {
        write(Topic.TABLE_ALERTS, "table", 0, 1);
        write(Topic.TABLE_ALERTS, "nightly", 0, 2);

        assertThat(words(schedule.due(routing, false, DUE).orElseThrow())).containsExactly("table 1");
        assertThat(schedule.due(routing, false, DUE.plusSeconds(3599))).isEmpty();
        assertThat(words(schedule.due(routing, false, DUE.plusSeconds(3600)).orElseThrow()))
                .containsExactly("nightly 2");
        assertThat(schedule.due(routing, false, DUE.plusSeconds(7200))).isEmpty();
    }

    @Test
    void aClockThatWasAYearAheadKeepsNoDigestBack() {
        schedule.due(routing, false, DUE.plus(Duration.ofDays(365)));
        assertThat(schedule.due(routing, false, DUE)).isPresent();
    }

    @Test
    void onlyADigestThatStillWaitsIsBuiltAnewAndItKeepsItsId() {
        write(Topic.TABLE_ALERTS, "table", 0, 1);
        Message first = schedule.due(routing, false, DUE).orElseThrow();
        write(Topic.TABLE_ALERT_WORDINGS, "table", 5, 30);

        assertThat(schedule.due(routing, true, DUE.plusSeconds(599))).isEmpty();
        assertThat(schedule.due(routing, false, DUE.plusSeconds(600))).isEmpty();
        Message second = schedule.due(routing, true, DUE.plusSeconds(600)).orElseThrow();
        assertThat(second.id()).isEqualTo(first.id());
        assertThat(words(second)).containsExactly("table 30");
    }
}
