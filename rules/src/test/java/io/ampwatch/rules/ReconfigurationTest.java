package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static io.ampwatch.rules.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.systems.SpaceSweep;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a start with another configuration does, with no further sample. */
class ReconfigurationTest {
    private final Timeline system = new Timeline(200, 2, 0, 0);

    private void restart(int softLimitPercent, Map<String, Object> entry) {
        system.restart(softLimitPercent, Settings.of(entry));
        system.workOff(10_000);
    }

    @Test
    void ignoreEndsAnAlertAndTakingItBackRaisesItAgain() {
        system.at(1, 100, 100);

        restart(0, Map.of("database", "SAL*", "ignore", true));
        assertThat(system.alerts.get(1).getSummary())
                .isEqualTo("Sales perm on prod is now ignored by the configuration.");
        assertThat(system.status.getIgnored()).isTrue();
        restart(0, Map.of());

        assertThat(system.story("space-limit"))
                .extracting(line -> line.split(" ")[1])
                .containsExactly("firing", "resolved", "firing");
        assertThat(system.status.getIgnored()).isFalse();
    }

    @Test
    void aThresholdThatIsRaisedJustAboveTheFiguresClearsAtOnce() {
        system.at(1, 92, 0);

        restart(0, Map.of("nearPercent", 93));

        assertThat(system.story("space-limit")).endsWith("1 resolved warning skew amp-near-limit");
    }

    @Test
    void aLoweredThresholdFires() {
        system.at(1, 80, 0);

        restart(0, Map.of("nearPercent", 70, "criticalPercent", 80));

        assertThat(system.story("space-limit")).containsExactly("1 firing critical skew amp-near-limit");
    }

    @Test
    void aNewSoftLimitChangesTheFigures() {
        system.at(1, 100, 0);

        restart(50, Map.of());

        assertThat(system.status.getAmpLimitBytes()).isEqualTo(150);
        assertThat(system.alerts.get(1).getState()).isEqualTo(AlertState.RESOLVED);
    }

    @Test
    void anotherSettingLeavesAnAlertThatIsAboutToClear() {
        system.at(1, 92, 0);
        system.at(2, 88, 0);

        restart(0, Map.of("skewFactor", 70));

        assertThat(system.alerts).hasSize(1);
    }

    @Test
    void restartsAreNotCountedAsSamples() {
        system.settings.setKind(SpaceKind.SPOOL);
        system.settings.setLimitBytes(10_000 * MB);
        system.at(1, 900 * MB, 0);

        IntStream.range(1, 5).forEach(hours -> restart(0, Map.of("warnHours", hours)));
        system.at(2, 900 * MB, 0);
        assertThat(system.of("space-skew")).isEmpty();
        system.at(3, 900 * MB, 0);

        assertThat(system.of("space-skew")).hasSize(1);
    }

    @Test
    void anIgnoredSystemEndsItsOwnAlertsAndThoseOfEverySlice() {
        int spaces = SpaceSweep.SLICE + 2;
        for (int i = 0; i < spaces; i++) {
            system.settings.setDatabase(i == 0 ? "DBC" : "DB" + i);
            system.at(1, 100, 100);
        }
        system.endRound(1, spaces, false, 60);
        system.tick(9);
        assertThat(system.alerts).hasSize(spaces + 2);
        system.alerts.clear();

        restart(0, Map.of("system", "prod", "ignore", true));

        assertThat(system.alerts)
                .hasSize(spaces + 2)
                .allMatch(alert -> alert.getReasons().equals(List.of("ignored")));
    }

    @Test
    void aStartAfterALongStopRaisesNoSilenceBeforeTheFeedCouldReturn() {
        system.at(1, 1, 1);
        system.endRound(1, 1, false, 60);

        restart(0, Map.of("nearPercent", 70));

        assertThat(system.alerts).isEmpty();
    }

    @Test
    void theSameConfigurationOrAnotherSystemsAsksForNoWork() {
        system.at(1, 92, 0);

        system.restart(0, Settings.of(Map.of("system", "test", "ignore", true)));

        assertThat(system.watch.awaitingTick(time(2), time(2))).isEmpty();
    }
}
