package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.Release;
import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Remedies use only what the system's release understands. */
class OldReleaseTest {
    private final Timeline system = new Timeline(400, 4, 0, 0);

    @ParameterizedTest
    @CsvSource({"15, 10, false, false", "16, 0, false, true", "16, 10, true, true", "20, 0, true, true"})
    void skewAndTheHotAmpsSpoolComeWithTheirReleases(int major, int minor, boolean skew, boolean hotAmp) {
        system.send(0, new Release(major, minor));
        system.settings.setDatabase("DBC");
        system.at(0, 100, 0, 0, 0);
        system.settings.setDatabase("ETL");
        system.settings.setKind(SpaceKind.SPOOL);
        system.at(0, 100, 0, 0, 0);
        system.endRound(0, 2, false, 60);

        List<String> remedies = system.alerts.stream().map(Alert::getRemedy).toList();
        assertThat(remedies).hasSize(3);
        assertThat(remedies.stream().filter(sql -> sql.contains("SKEW"))).hasSize(skew ? 1 : 0);
        assertThat(remedies.stream().filter(sql -> sql.contains("ReqHotAmpSpool")))
                .hasSize(hotAmp ? 2 : 0);
    }

    @Test
    void withoutSkewTheLimitIsRaisedUntilTheHottestAmpFits() {
        system.send(0, new Release(15, 10));
        system.at(0, 100, 0, 0, 0);

        assertThat(system.alerts.get(0).getRemedy())
                .contains(
                        "MODIFY DATABASE \"Sales\" AS PERM = 500;\n-- Undo: MODIFY DATABASE \"Sales\" AS PERM = 400;");
    }

    @Test
    void aSessionWithoutAHotAmpIsBlamedByItsTotalAndStoppedUnderItsOwnUser() {
        system.settings.setKind(SpaceKind.SPOOL);
        system.send(
                0, new Sessions(time(0), 60, List.of(new LoggedOn("Sales", new Session(1, 77L, 90L, 0L, -1), "APP"))));
        system.at(0, 100, 0, 0, 0);

        assertThat(system.alerts.get(0).getSummary()).contains("Session 77 holds 90 B in all");
        assertThat(system.alerts.get(0).getRemedy()).contains("AbortSessions(1, 'APP', 77,");
    }
}
