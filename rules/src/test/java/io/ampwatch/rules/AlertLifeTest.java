package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.schemas.avro.Alert;
import org.junit.jupiter.api.Test;

class AlertLifeTest {
    /** Each of the two AMPs may hold 1000 bytes. */
    private final Timeline space = new Timeline(2000, 2, 0, 0);

    @Test
    void oneAlertEscalatesEasesAndResolves() {
        space.at(0, 900, 0);
        space.at(1, 1000, 0);
        space.at(2, 940, 0);
        space.at(17, 100, 0);
        space.at(32, 100, 0);

        assertThat(space.story("space-limit"))
                .containsExactly(
                        "0 firing warning skew amp-near-limit",
                        "1 firing critical skew amp-hard-limit,amp-near-limit",
                        "17 firing warning skew amp-near-limit",
                        "32 resolved warning skew amp-near-limit");
        assertThat(space.alerts).extracting(Alert::getStartedAt).containsOnly(START);
    }

    @Test
    void theIdIsFixedForEverAndIgnoresCase() {
        space.at(0, 900, 0);
        space.settings.setDatabase("SALES");
        space.at(1, 1000, 0);

        assertThat(space.alerts)
                .extracting(Alert::getId)
                .containsExactly("cf07f1de54ac35e0ad1451d6b4bc28bc", "cf07f1de54ac35e0ad1451d6b4bc28bc");
        assertThat(space.alerts).extracting(Alert::getDatabase).containsExactly("Sales", "SALES");
    }

    @Test
    void waveringAndShortDipsDoNotFlap() {
        for (int minute = 0; minute < 60; minute++) {
            space.at(minute, minute % 2 == 0 ? 900 : 899, 0);
        }
        space.at(60, 851, 0);
        space.at(120, 851, 0);
        space.at(121, 850, 0);
        space.at(135, 850, 0);
        space.at(136, 851, 0);
        space.at(137, 850, 0);
        space.at(151, 850, 0);
        space.at(152, 850, 0);

        assertThat(space.story("space-limit"))
                .containsExactly("0 firing warning skew amp-near-limit", "152 resolved warning skew amp-near-limit");
    }

    @Test
    void aRaisedLimitClearsAtOnceWhatItMends() {
        space.at(0, 1000, 0);
        space.settings.setSkewPercent(2);
        space.at(1, 1000, 0);
        space.settings.setLimitBytes(2200);
        space.at(2, 1000, 0);

        assertThat(space.story("space-limit"))
                .endsWith("1 firing warning skew amp-near-limit", "2 resolved warning skew amp-near-limit");
    }

    @Test
    void aNewReasonUpdatesTheAlertButIsNoNewTransition() {
        space.at(0, 900, 0);
        space.at(5, 900, 900);

        assertThat(space.story("space-limit")).endsWith("5 firing warning full amp-near-limit,global-near-limit");
        assertThat(space.alerts).extracting(Alert::getAt).containsExactly(START, START);
    }

    @Test
    void aFullSpaceThatEasesIsNotBlamedOnSkew() {
        space.at(0, 1000, 1000);
        space.at(1, 870, 870);
        space.at(16, 870, 870);

        assertThat(space.story("space-limit")).endsWith("16 firing warning full amp-near-limit,global-near-limit");
    }

    @Test
    void firingAgainStartsAnew() {
        space.at(0, 900, 0);
        space.at(1, 0, 0);
        space.at(16, 0, 0);
        space.at(17, 900, 0);

        assertThat(space.alerts.get(2).getStartedAt()).isEqualTo(START.plusSeconds(17 * 60));
    }

    @Test
    void oldAndRepeatedSamplesChangeNothing() {
        space.at(10, 0, 0);

        assertThat(space.at(9, 1000, 1000)).isFalse();
        assertThat(space.at(10, 1000, 1000)).isFalse();
        assertThat(space.alerts).isEmpty();
    }

    @Test
    void anIncompleteSampleProvesABreachAndAFullerOneNamesItsCause() {
        space.at(0, 1000);
        assertThat(space.status.getSkewFactor()).isNull();
        space.at(0, 1000, 0);

        assertThat(space.story("space-limit"))
                .containsExactly(
                        "0 firing critical unknown amp-hard-limit,amp-near-limit",
                        "0 firing critical skew amp-hard-limit,amp-near-limit");
        assertThat(space.alerts.get(0).getSummary()).contains("1 of 2 AMPs did not report");
    }

    @Test
    void anIncompleteSampleNeverProvesRecovery() {
        space.at(0, 0, 900);
        space.at(1, 0, 0);
        space.at(30, 0);
        space.settings.setLimitBytes(9000);
        space.at(60, 0);
        assertThat(space.alerts).hasSize(1);

        space.at(61, 0, 900);
        assertThat(space.story("space-limit")).endsWith("61 resolved warning skew amp-near-limit");
    }

    @Test
    void aSystemPastTheLimitOnSpacesIsRefusedAndNothingIsStored() {
        space.endRound(0, 0, false, 60);
        space.systems.all().get(0).setSpaces(300_000);

        assertThatThrownBy(() -> space.at(1, 0, 0)).hasMessageContaining("100000 databases");
        assertThat(space.spaces.all()).isEmpty();
    }
}
