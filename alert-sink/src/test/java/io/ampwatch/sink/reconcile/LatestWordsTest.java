package io.ampwatch.sink.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.Samples;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.NotAccepted;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LatestWordsTest {
    private final ReconcilerFixture fixture = new ReconcilerFixture("webhook");

    private static List<String> words(ReconcilerFixture fixture) {
        return fixture.attempts.stream()
                .map(message -> message.first().getSummary())
                .toList();
    }

    private ReconcilerFixture word(String id, String words) {
        return fixture.word(Samples.wording(id, fixture.now, words));
    }

    @ParameterizedTest
    @ValueSource(strings = {"webhook", "slack", "pagerduty", "alertmanager"})
    void aReminderHasTheLatestWordsAndTheAlertsOwnSeverity(String type) throws InterruptedException {
        ReconcilerFixture receiver = new ReconcilerFixture(type).critical("a").pass(30);
        receiver.word(Samples.wording("a", receiver.now, "fuller")).pass(3600);

        assertThat(receiver.accepted().subList(0, 2)).containsExactly("a:critical", "reminder a:critical");
        assertThat(words(receiver)).startsWith("a is filling.", "fuller");
        assertThat(receiver.attempts.get(1).first().getRemedy()).isEqualTo("-- fuller");
        assertThat(receiver.attempts.get(1).first().getSampledAt()).isEqualTo(Samples.START.plusSeconds(30));
    }

    @Test
    void aWordingNeitherOpensNorRepeatsNorRevivesAnAlert() throws InterruptedException {
        fixture.warning("a").pass(1);
        word("never-fired", "full").pass(1);
        word("a", "fuller").pass(9).resolve("a");
        word("a", "late").pass(9);

        assertThat(fixture.accepted()).containsExactly("a:warning", "a:resolved");
        assertThat(words(fixture)).doesNotContain("late");
    }

    @Test
    void aRetryHasTheLatestWordsAndItsFirstIdAlsoAfterACrash() throws InterruptedException {
        fixture.answer = message -> ReconcilerFixture.down();
        fixture.warning("a").pass(1);
        word("a", "fuller").pass(1);
        word("a", "fullest").restart();
        fixture.answer = message -> null;
        fixture.pass(9);

        assertThat(words(fixture)).containsExactly("a is filling.", "fuller", "fullest");
        assertThat(fixture.attempts)
                .extracting(Message::id)
                .containsOnly(fixture.attempts.get(0).id());
    }

    @Test
    void aRetryTakesALaterChangeOverAWordingThatLagsBehindIt() throws InterruptedException {
        fixture.answer = message -> fixture.story.isEmpty() ? ReconcilerFixture.down() : null;
        word("a", "first").warning("a").pass(0.5);
        fixture.take(Samples.wording("a", fixture.now, "changed")).pass(9);

        assertThat(words(fixture)).containsExactly("first", "changed");
    }

    @Test
    void whatASilenceHeldBackComesInTheLatestWords() throws InterruptedException {
        fixture.silences.put(Silences.of(
                AlertMatcher.of(null, null, null, null, null, null),
                fixture.now,
                fixture.now.plusSeconds(60),
                "me",
                "why"));
        fixture.warning("a").pass(30);
        word("a", "fuller").pass(60);

        assertThat(fixture.story).containsExactly("60 a:warning");
        assertThat(words(fixture)).containsExactly("fuller");
    }

    @Test
    void whatWasRefusedIsSentAgainInTheLatestWordsWithThePresentLink() throws InterruptedException {
        fixture.answer =
                message -> fixture.story.isEmpty() ? new NotAccepted("HTTP 410", NotAccepted.Kind.REFUSED) : null;
        fixture.warning("a").pass(9);
        fixture.links = new ConsoleLinks("http://moved", "http://wiki/ampwatch");
        word("a", "fuller").restart();
        fixture.reconciler.resend(new Resend("r", fixture.now));
        fixture.pass(1);

        assertThat(words(fixture)).containsExactly("a is filling.", "fuller");
        assertThat(fixture.attempts.get(1).first().getRunbook()).isEqualTo("http://wiki/ampwatch#space-limit");
    }

    @Test
    void aWarningWaitsForTheWordingsToLoadAndACriticalDoesNot() throws InterruptedException {
        fixture.wordingsLoading = true;
        fixture.critical("page").pass(1).warning("a").pass(4);
        fixture.wordingsLoading = false;
        word("a", "fuller").pass(1);

        assertThat(fixture.story).containsExactly("0 page:critical", "5 a:warning");
        assertThat(words(fixture)).endsWith("fuller");
    }

    @Test
    void aDigestThatIsBuiltAnewJustAfterItWentOutIsNotSentTwice() throws InterruptedException {
        List<Alert> findings = List.of(Samples.firing("i", Severity.INFO, fixture.now));
        for (int build = 0; build < 2; build++) {
            fixture.reconciler.digest(Message.of("id", Occasion.DIGEST, findings, 1, Samples.START));
            fixture.pass(1);
        }

        assertThat(fixture.accepted()).containsExactly("digest i:info");
    }
}
