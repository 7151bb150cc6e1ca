package io.ampwatch.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.history.Usages;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.avro.Series;
import io.ampwatch.schemas.avro.SeriesEnd;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.encoding.HistoryEvents;
import io.ampwatch.streams.audit.OpenAlerts;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The capacity warning in the history application. */
class CapacityTopologyTest extends TopologyFixture {
    private static final Series SALES = new Series("prod", "Sales", SpaceKind.PERM, null, null);

    private List<Alert> raised = List.of();

    CapacityTopologyTest() {
        super("history");
    }

    /** The database was nearly full before its limit was raised on day 50, and is so again at the end. */
    @BeforeEach
    void importHistory() {
        for (int day = 0; day <= 100; day++) {
            long limit = day < 50 ? 1_550_000 : 2_100_000;
            send(
                    Topic.HISTORY_EVENTS,
                    HistoryEvents.SERDE.encode(new HistoryBlock(
                            SALES,
                            List.of(Usages.ofTotal(
                                    NOW.minus(Duration.ofDays(100 - day)), 1_000_000 + 10_000L * day, limit)))));
            driver.advanceWallClockTime(Duration.ofSeconds(1));
        }
        raised = alertsAfter(5);
    }

    @Test
    void anImportRaisesOnlyThePresentWarningWithItsWordingMetricAndEpisode() {
        assertThat(raised).map(Alert::getStartedAt).containsExactly(NOW);
        assertThat(values(Topic.ALERT_WORDINGS, Alert.class)).isEqualTo(raised);
        assertThat(meters.scrape())
                .contains(
                        "ampwatch_alert_firing{database=\"Sales\",kind=\"perm\",rule=\"capacity\",severity=\"warning\",system=\"prod\"} 1");
        Instant fullAt = Instant.ofEpochSecond((long) Double.parseDouble(meters.scrape()
                .replaceFirst(
                        "(?s).*teradata_capacity_full_timestamp_seconds\\{database=\"Sales\"\\S* (\\S+).*", "$1")));
        assertThat(raised.get(0).getSummary()).contains(", on " + LocalDate.ofInstant(fullAt, ZoneOffset.UTC));
        assertThat(all(StoreSpec.EPISODES)).map(Episode::getRule).containsExactly("capacity");
    }

    @Test
    void aDroppedDatabaseResolvesAndEndsItsEpisode() {
        send(Topic.HISTORY_EVENTS, HistoryEvents.SERDE.encode(new SeriesEnd(SALES, NOW.plusSeconds(200), false)));

        assertThat(alertsAfter(1)).map(Alert::getState).containsExactly(AlertState.RESOLVED);
        assertThat(records(Topic.ALERT_WORDINGS))
                .last()
                .extracting(TestRecord::value)
                .isNull();
        assertThat(all(StoreSpec.EPISODES))
                .singleElement()
                .extracting(Episode::getEnd)
                .isNotNull();
        assertThat(meters.scrape()).doesNotContain("ampwatch_alert_firing");
    }

    @Test
    void theAuditWritesALostWarningAgainAndLeavesAPublishedOneAlone() {
        OpenAlerts stored = new OpenAlerts();
        stored.putHistory(this);
        OpenAlerts published = new OpenAlerts();

        found.beginAudit();
        assertThat(found.replaceAll(stored.compareWith(published, id -> true))).isTrue();
        assertThat(alertsAfter(1)).isEqualTo(raised);

        raised.forEach(published::put);
        assertThat(stored.compareWith(published, id -> true)).isEmpty();
    }

    private List<Alert> alertsAfter(int seconds) {
        driver.advanceWallClockTime(Duration.ofSeconds(seconds));
        return values(Topic.ALERTS, Alert.class);
    }
}
