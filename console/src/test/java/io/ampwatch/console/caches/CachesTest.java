package io.ampwatch.console.caches;

import static io.ampwatch.console.caches.FakeTopics.NOON;
import static io.ampwatch.console.caches.FakeTopics.alert;
import static io.ampwatch.console.caches.FakeTopics.space;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Topic;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CachesTest {
    private final FakeTopics topics = new FakeTopics();
    private final Caches caches = topics.caches;

    @Test
    void aSpaceIsReplacedByItsNextStatusAndRemovedByATombstone() {
        SpaceStatus fuller = space("hr", 0.6);
        topics.write(space("HR", 0.5));
        topics.write(fuller);
        assertThat(caches.spaces.ofSystem("PROD")).containsExactly(fuller);
        assertThat(caches.spaces.ofSystem("pro")).isEmpty();

        topics.write(Topic.SPACE_STATUS, Names.spaceKey(fuller), null);
        assertThat(caches.spaces.all()).isEmpty();
    }

    @Test
    void aResolvedAlertAndAFeedThatWasTurnedOffAreForgotten() {
        Alert.Builder alert = alert(RuleType.SYSTEM_SPACE, "PROD");
        topics.write(Topic.ALERTS, alert.build());
        topics.write(Topic.FEED_STATUS, "PROD/space", new FeedStatus("prod", "space", NOON, NOON, 60));
        assertThat(caches.alerts.all()).hasSize(1);
        assertThat(caches.feedsOf("prod")).hasSize(1);

        topics.write(Topic.ALERTS, alert.setState(AlertState.RESOLVED).build());
        topics.write(Topic.FEED_STATUS, "PROD/space", new FeedStatus("prod", "space", NOON, NOON, 0));
        assertThat(caches.alerts.all()).isEmpty();
        assertThat(caches.feedsOf("prod")).isEmpty();
    }

    @Test
    void onlySilencesAreTakenFromTheSinksOrdersAndEachShowsUntilItEnds() {
        Instant now = Instant.now();
        Silence silence = Silences.of(
                AlertMatcher.of(null, null, null, null, null, null), now, now.plusSeconds(600), "me", "why");
        topics.write(Topic.SINK_ORDERS, "probe/0", new Tick());
        topics.write(Topic.SINK_ORDERS, Silences.KEY_PREFIX + silence.getId(), silence);

        assertThat(caches.silencesAt(now)).containsExactly(silence);
        assertThat(caches.silencesAt(silence.getEndsAt())).isEmpty();
    }

    @Test
    void aTablesFiringAlertsAreFetchedInTheirLatestWordsAndAdviceIsKeptApart() {
        String key = Names.tableKey("prod", "HR", "T");
        Alert.Builder skew = alert(RuleType.TABLE_SKEW, key).setDatabase("HR").setTable("T");
        Alert.Builder map = alert(RuleType.TABLE_MAP, key).setDatabase("HR").setTable("T");
        Alert advice = alert(RuleType.AMP_SAMPLE, "PROD").build();
        topics.write(Topic.TABLE_ALERTS, skew.build());
        topics.write(Topic.TABLE_ALERTS, map.build());
        topics.write(Topic.TABLE_ALERTS, skew.setSummary("reworded").build());
        topics.write(Topic.TABLE_ALERTS, map.setState(AlertState.RESOLVED).build());
        topics.write(Topic.TABLE_ALERTS, advice);

        assertThat(caches.tableAlerts.fetch(key)).containsExactly(skew.build());
        assertThat(caches.tableAlerts.fetch(Names.tableKey("prod", "HR", "other")))
                .isEmpty();
        assertThat(caches.advice.all()).containsExactly(advice);
    }

    @Test
    void anAlertTakesOnlyNewerWordsOfItsOwnEpisodeWhicheverTopicIsAhead() {
        Alert change =
                alert(RuleType.SYSTEM_SPACE, "PROD").setReasons(List.of("near")).build();
        Alert later = Alert.newBuilder(change)
                .setSampledAt(NOON.plusSeconds(60))
                .setSummary("later")
                .build();
        topics.write(Topic.ALERT_WORDINGS, later);
        assertThat(caches.alerts.all()).isEmpty();
        topics.write(Topic.ALERTS, change);
        assertThat(caches.alerts.all()).containsExactly(later);

        for (Alert.Builder next : List.of(
                Alert.newBuilder(later).setSampledAt(NOON.plusSeconds(120)),
                Alert.newBuilder(later).setReasons(List.of("full")),
                Alert.newBuilder(later).setStartedAt(later.getSampledAt()))) {
            topics.write(Topic.ALERTS, next.setSummary("changed").build());
            assertThat(caches.alerts.all()).containsExactly(next.build());
        }
        topics.write(
                Topic.ALERTS,
                Alert.newBuilder(change).setState(AlertState.RESOLVED).build());
        assertThat(caches.alerts.all()).isEmpty();
    }

    @Test
    void aTablesAlertAndTheAdviceFollowTheirWordingsUntilTheyResolve() {
        String key = Names.tableKey("prod", "HR", "T");
        Alert.Builder skew = alert(RuleType.TABLE_SKEW, key).setDatabase("HR").setTable("T");
        Alert.Builder advice = alert(RuleType.AMP_SAMPLE, "PROD");
        for (Alert.Builder alert : List.of(skew, advice)) {
            Alert change = alert.build();
            topics.write(
                    Topic.TABLE_ALERT_WORDINGS,
                    alert.setSampledAt(NOON.plusSeconds(60)).setSummary("later").build());
            topics.write(Topic.TABLE_ALERTS, change);
        }
        assertThat(caches.tableAlerts.fetch(key)).containsExactly(skew.build());
        assertThat(caches.advice.all()).containsExactly(advice.build());

        topics.write(Topic.TABLE_ALERT_WORDINGS, skew.getId(), null);
        assertThat(caches.tableAlerts.fetch(key))
                .as("a tombstone closes nothing")
                .hasSize(1);
        topics.write(Topic.TABLE_ALERTS, skew.setState(AlertState.RESOLVED).build());
        assertThat(caches.tableAlerts.fetch(key)).isEmpty();
    }
}
