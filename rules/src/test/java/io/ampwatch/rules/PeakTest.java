package io.ampwatch.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.SpaceKind;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PeakTest {
    /** Each of the two AMPs may hold 1000 bytes. */
    private final Timeline user = new Timeline(2000, 2, 0, 0);

    @BeforeEach
    void spool() {
        user.settings.setKind(SpaceKind.SPOOL);
    }

    private void peaks(int minute, long first, long second) {
        user.settings.setPeakBytes(List.of(first, second));
        user.at(minute, 0, 0);
    }

    @Test
    void aSpikeLastsFifteenMinutesAndALaterLowerOneOutlastsIt() {
        peaks(0, 100, 899);
        peaks(1, 100, 980);
        peaks(10, 900, 980);
        peaks(15, 900, 980);
        peaks(16, 900, 980);
        peaks(25, 900, 980);

        assertThat(user.story("space-limit"))
                .containsExactly(
                        "1 firing critical skew peak", "16 firing warning full peak", "25 resolved warning full peak");
        assertThat(user.alerts.get(0).getSummary())
                .contains("AMP 1 peaked at 98% (20 B left of 1 KB) between two samples");
        assertThat(user.alerts.get(0).getRemedy()).contains("DBC.QryLogV");
    }

    @Test
    void anOldPeakAndAResetAreNoEventsButTheNextSpikeIs() {
        peaks(0, 990, 0);
        peaks(1, 990, 0);
        peaks(2, 950, 0);
        peaks(3, 0, 0);
        assertThat(user.of("space-limit")).isEmpty();

        peaks(4, 910, 0);
        assertThat(user.story("space-limit")).containsExactly("4 firing warning skew peak");
    }

    @Test
    void aPeakThatIsPresentUseIsNoSpike() {
        peaks(0, 0, 0);
        user.settings.setPeakBytes(List.of(990L, 0L));
        user.at(1, 990, 0);

        assertThat(user.story("space-limit")).containsExactly("1 firing critical skew no-room,amp-near-limit");
    }

    @Test
    void aLoweredLimitMakesNoEventOfAnOldPeak() {
        peaks(0, 500, 400);
        user.settings.setLimitBytes(800);
        peaks(1, 500, 400);

        assertThat(user.of("space-limit")).isEmpty();
    }

    @Test
    void everydayWorkInAFullDatabaseDoesNotPage() {
        user.settings.setKind(SpaceKind.PERM);
        user.settings.setPeakBytes(List.of(970L, 0L));
        user.at(0, 970, 0);
        user.settings.setPeakBytes(List.of(985L, 0L));
        user.at(1, 970, 0);

        assertThat(user.story("space-limit")).endsWith("1 firing warning skew amp-near-limit,peak");
    }

    @Test
    void theRemedyMakesRoomForTheSpike() {
        peaks(0, 0, 0);
        peaks(1, 999, 0);
        RemedyTest.apply(user.alerts.get(0), user);
        peaks(2, 999, 0);

        assertThat(user.story("space-limit")).endsWith("2 resolved critical skew peak");
    }
}
