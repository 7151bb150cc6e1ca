package io.ampwatch.sink.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.Samples;
import io.ampwatch.sink.receivers.NotAccepted;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AcknowledgementsTest {
    private final ReconcilerFixture fixture = new ReconcilerFixture("webhook");

    @ParameterizedTest
    @ValueSource(strings = {"webhook", "slack", "email", "pagerduty"})
    void remindersStopForJustThatAlertAlsoAfterARestartAndItsResolveGoesOut(String type) throws InterruptedException {
        ReconcilerFixture receiver =
                new ReconcilerFixture(type).critical("a").pass(9).critical("b").pass(9);

        receiver.acknowledge("a").pass(3700).restart();
        receiver.pass(9).resolve("a").pass(9);

        assertThat(receiver.accepted())
                .containsExactly("a:critical", "b:critical", "reminder b:critical", "a:resolved");
    }

    @Test
    void aReminderThatIsOverdueGoesOutWhenTheAcknowledgementIsTakenBack() throws InterruptedException {
        fixture.critical("a").pass(1).acknowledge("a").pass(3999).takeBack("a").pass(1);

        assertThat(fixture.story).containsExactly("0 a:critical", "4000 reminder a:critical");
    }

    @Test
    void aFirstPageGoesOutAlthoughItWasAcknowledgedWhileTheReceiverWasDown() throws InterruptedException {
        fixture.answer = message -> ReconcilerFixture.down();
        fixture.critical("a").acknowledge("a").pass(30).answer = message -> null;

        assertThat(fixture.pass(4000).accepted()).containsExactly("a:critical");
    }

    @Test
    void aPageThatWasRefusedIsStillTriedAgain() throws InterruptedException {
        fixture.answer =
                message -> fixture.story.isEmpty() ? new NotAccepted("HTTP 410", NotAccepted.Kind.REFUSED) : null;

        assertThat(fixture.critical("a").pass(1).acknowledge("a").pass(4000).accepted())
                .containsExactly("a:critical");
    }

    @Test
    void aSilencesEndBringsWhatItHeldBackButNoReminder() throws InterruptedException {
        fixture.critical("told").pass(1).silence("*", 99).critical("untold");

        fixture.acknowledge("told").acknowledge("untold").pass(200);

        assertThat(fixture.story).containsExactly("0 told:critical", "100 untold:critical");
    }

    @Test
    void anEscalationPagesAndIsRemindedOf() throws InterruptedException {
        fixture.warning("a").pass(1).acknowledge("a").pass(9).critical("a").pass(3601);

        assertThat(fixture.story).containsExactly("0 a:warning", "10 a:critical", "3610 reminder a:critical");
    }

    @Test
    void aRelapsePagesAndIsRemindedOf() throws InterruptedException {
        fixture.critical("a")
                .pass(1)
                .acknowledge("a")
                .warning("a")
                .pass(9)
                .critical("a")
                .pass(3601);

        assertThat(fixture.accepted()).containsExactly("a:critical", "a:warning", "a:critical", "reminder a:critical");
    }

    @ParameterizedTest
    @CsvSource({
        "forecast, aborted, true",
        "forecast, no-room, true",
        "amp-hard-limit, aborted, true",
        "amp-hard-limit, no-room, false",
        "forecast, amp-near-limit, false"
    })
    void aCriticalGetsWorseWhenItsSpaceRunsOutOrARequestAborts(String before, String after, boolean reminded)
            throws InterruptedException {
        Alert alert = Samples.firing("a", Severity.CRITICAL, Samples.START);
        fixture.take(Alert.newBuilder(alert).setReasons(List.of(before)).build())
                .pass(1)
                .acknowledge("a");

        fixture.take(Alert.newBuilder(alert).setReasons(List.of(after)).build()).pass(3601);

        assertThat(fixture.accepted().contains("reminder a:critical")).isEqualTo(reminded);
    }

    @Test
    void theNextEpisodeIsRemindedOf() throws InterruptedException {
        fixture.critical("a").pass(1).acknowledge("a").resolve("a").pass(9);
        Alert again = Samples.firing("a", Severity.CRITICAL, fixture.now);
        again.setStartedAt(fixture.now);

        assertThat(fixture.take(again).pass(3601).accepted()).endsWith("a:critical", "reminder a:critical");
    }

    @Test
    void alertmanagerIsStillRefreshedSinceAnExpiryWouldPassForARecovery() throws InterruptedException {
        ReconcilerFixture receiver =
                new ReconcilerFixture("alertmanager").critical("a").pass(1);

        assertThat(receiver.acknowledge("a").pass(70).story).containsExactly("0 a:critical", "60 reminder a:critical");
    }
}
