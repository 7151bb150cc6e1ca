package io.ampwatch.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.Probes;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.EndKind;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.EpisodeEnd;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.encoding.HistoryEvents;
import io.ampwatch.schemas.episodes.EpisodeKeys;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LeftOpenEpisodesTest extends TopologyFixture {
    LeftOpenEpisodesTest() {
        super("history");
    }

    @Test
    void aRestoredEpisodeEndsUnlessItsAlertStillFires() {
        restore("over");
        restore("firing");
        send(Topic.HISTORY_EVENTS, HistoryEvents.SERDE.encode(episode("newer than the audit")));
        audit("firing");

        assertThat(openAfter(1)).hasSize(3);
        assertThat(openAfter(2)).containsExactly("firing", "newer than the audit");
        assertThat(all(StoreSpec.EPISODES))
                .map(Episode::getEnd)
                .contains(new EpisodeEnd(NOW.plus(Duration.ofMinutes(3)), EndKind.UNRECORDED, ""));
    }

    @Test
    void anAuditFromBeforeTheStartEndsNothing() {
        restore("over");
        found.setFiringIds(Set.of());
        assertThat(openAfter(10)).containsExactly("over");

        audit();
        assertThat(openAfter(1)).isEmpty();
    }

    private void audit(String... firing) {
        found.beginAudit();
        found.setFiringIds(Set.of(firing));
    }

    private void restore(String id) {
        driver.<String, Episode>getKeyValueStore(StoreSpec.EPISODES.name())
                .put(EpisodeKeys.of(episode(id)), episode(id));
    }

    private List<String> openAfter(int minutes) {
        driver.advanceWallClockTime(Duration.ofMinutes(minutes));
        return all(StoreSpec.EPISODES).stream()
                .filter(episode -> episode.getEnd() == null)
                .map(Episode::getId)
                .toList();
    }

    private static Episode episode(String id) {
        Alert alert = Probes.echo(new Probe(NOW, 0));
        alert.setId(id);
        return EpisodeUpdates.blank(alert);
    }
}
