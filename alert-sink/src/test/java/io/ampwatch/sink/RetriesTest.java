package io.ampwatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.NotAccepted;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RetriesTest {
    private final Desk desk = new Desk("webhook");

    @Test
    void eachTransitionIsSentOnceAndNeitherInfoNorANewWordingNorAnUntoldResolveIs() throws InterruptedException {
        desk.warning("a")
                .take(Samples.firing("i", Severity.INFO, desk.now))
                .resolve("x")
                .pass(1);
        desk.warning("a").pass(1).critical("a").pass(1).restart();
        desk.pass(1).resolve("a").pass(1).restart();
        desk.pass(1);
        assertThat(desk.story).containsExactly("0 a:warning", "2 a:critical", "4 a:resolved");
        assertThat(desk.ledger).isEmpty();
    }

    @Test
    void retriesSlowToHalfAMinuteAndKeepTheirIdThroughACrash() throws InterruptedException {
        desk.answer = message -> Desk.down();
        desk.critical("a").pass(100).restart();
        desk.answer = message -> null;
        desk.pass(9);
        assertThat(desk.story)
                .map(line -> line.split(" ")[0])
                .containsExactly("0", "1", "3", "7", "15", "31", "61", "91", "100");
        assertThat(desk.attempts)
                .extracting(Message::id)
                .containsOnly(desk.attempts.get(0).id());
    }

    @Test
    void retryAfterHoldsBackNewsTooAndAnAlertKeepsItsOrder() throws InterruptedException {
        desk.answer = message -> desk.story.isEmpty()
                ? new NotAccepted("HTTP 429", NotAccepted.Kind.MAY_PASS, Duration.ofSeconds(40))
                : null;
        desk.warning("a").pass(1).critical("a").pass(50).resolve("a").pass(1);
        assertThat(desk.story).containsExactly("0 a:warning?", "40 a:critical", "51 a:resolved");
    }

    @Test
    void aReceiverThatComesBackGetsEachLatestStateInAFewMessages() throws InterruptedException {
        desk.answer = message -> Desk.down();
        for (int i = 0; i < 200; i++) {
            desk.warning("a" + i).pass(10).critical("a" + i).pass(10);
            if (i % 2 == 0) {
                desk.resolve("a" + i);
            }
        }
        int failed = desk.attempts.size();
        desk.answer = message -> null;
        desk.pass(31);

        List<Message> accepted = desk.attempts.subList(failed, desk.attempts.size());
        List<Alert> alerts = accepted.stream()
                .flatMap(message -> message.parts().stream())
                .map(Delivery::getAlert)
                .toList();
        assertThat(failed).isLessThan(200);
        assertThat(accepted).hasSizeLessThan(15);
        assertThat(alerts).extracting(Alert::getId).doesNotHaveDuplicates();
        assertThat(alerts)
                .filteredOn(alert -> alert.getState() == AlertState.FIRING)
                .hasSize(100)
                .allMatch(alert -> alert.getSeverity() == Severity.CRITICAL);
    }

    @Test
    void aMessageThatAlwaysFailsHoldsUpNoOther() throws InterruptedException {
        desk.answer = message -> message.parts().get(0).getAlert().getId().equals("bad") ? Desk.down() : null;
        desk.critical("bad").pass(100).critical("good").pass(1);
        assertThat(desk.story).contains("100 good:critical");
    }

    @Test
    void theOneAlertThatIsRefusedIsSetAsideUntilItIsOrderedSentAgain() throws InterruptedException {
        desk.answer = message -> message.parts().stream()
                        .anyMatch(part -> part.getAlert().getId().equals("c"))
                ? new NotAccepted("HTTP 400", NotAccepted.Kind.REFUSED_CONTENT)
                : null;
        desk.warning("a").warning("b").warning("c").warning("d").pass(60);
        assertThat(desk.accepted()).containsExactlyInAnyOrder("a:warning b:warning", "d:warning");
        assertThat(desk.meters.get("ampwatch.receiver.refused").gauge().value()).isEqualTo(1);

        desk.answer = message -> null;
        desk.restart();
        desk.pass(60).reconciler.resend(new Resend("other", desk.now));
        desk.pass(1).reconciler.resend(new Resend("r", desk.now));
        desk.pass(1);
        assertThat(desk.story).last().isEqualTo("121 c:warning");
    }

    @Test
    void aResolveGoesToWhoMayHaveSeenTheAlertAndNotToWhoRefusedIt() throws InterruptedException {
        desk.answer = message -> new NotAccepted("HTTP 410", NotAccepted.Kind.REFUSED);
        desk.critical("refused").pass(1);
        desk.answer = message -> Desk.down();
        desk.critical("unsure").pass(1).restart();
        desk.answer = message -> null;
        desk.resolve("refused").resolve("unsure").pass(5);
        assertThat(desk.accepted()).containsExactly("unsure:resolved");
        assertThat(desk.ledger).isEmpty();
    }

    @Property(tries = 45, seed = "61")
    void whateverFailsOrCrashesTheReceiverEndsUpShowingJustWhatFires(@ForAll long seed) throws InterruptedException {
        Random random = new Random(seed);
        String type = List.of("webhook", "slack", "pagerduty").get(random.nextInt(3));
        Desk own = new Desk(type);
        Map<String, Set<String>> shown = new HashMap<>();
        Set<String> firing = new HashSet<>();
        own.answer = message -> {
            boolean fails = own.now.isBefore(Samples.START.plusSeconds(400)) && random.nextInt(3) == 0;
            if (!fails || random.nextBoolean()) {
                message.parts()
                        .forEach(part -> show(
                                shown,
                                type.equals("pagerduty")
                                        ? part.getIncident()
                                        : part.getAlert().getId(),
                                part.getAlert()));
            }
            return fails ? Desk.down() : null;
        };
        for (int step = 0; step < 300; step++) {
            String id = "a" + random.nextInt(12);
            switch (random.nextInt(7)) {
                case 0 -> own.restart();
                case 1, 2 -> own.pass(random.nextInt(6));
                case 3, 4 -> {
                    own.critical(id);
                    firing.add(id);
                }
                default -> {
                    own.resolve(id);
                    firing.remove(id);
                }
            }
        }
        own.pass(900);
        assertThat(shown.values().stream().flatMap(Set::stream)).containsAll(firing);
        assertThat(shown.values()).allMatch(members -> !Collections.disjoint(members, firing));
    }

    private static void show(Map<String, Set<String>> shown, String key, Alert alert) {
        if (alert.getState() == AlertState.FIRING) {
            shown.computeIfAbsent(key, unused -> new HashSet<>()).add(alert.getId());
        } else {
            shown.remove(key);
        }
    }
}
