package io.ampwatch.sink;

import static io.ampwatch.schemas.avro.Severity.CRITICAL;
import static io.ampwatch.schemas.avro.Severity.INFO;
import static io.ampwatch.schemas.avro.Severity.WARNING;
import static io.ampwatch.sink.TestAlerts.START;
import static io.ampwatch.sink.TestAlerts.firing;
import static io.ampwatch.sink.TestAlerts.resolved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ReconcilerTest {
    private final MemoryLedger ledger = new MemoryLedger();
    private final List<String> received = new CopyOnWriteArrayList<>();
    private final List<String> attemptIds = new ArrayList<>();
    private Predicate<Alert> refuses = alert -> false;
    private Instant now = START;
    private Reconciler reconciler = restart("ops");

    private Reconciler restart(String name) {
        return new Reconciler(name, this::receive, ledger, ledger.entries(), () -> now);
    }

    private void receive(String messageId, Alert alert) throws Receiver.NotAccepted {
        attemptIds.add(messageId);
        if (refuses.test(alert)) {
            throw new Receiver.NotAccepted("HTTP 503");
        }
        received.add(alert.getId() + " " + (alert.getState() == AlertState.FIRING ? alert.getSeverity() : "RESOLVED"));
    }

    private void see(Alert... alerts) throws InterruptedException {
        List.of(alerts).forEach(reconciler::update);
        boolean more = true;
        while (more) {
            more = reconciler.deliverNext();
        }
    }

    private void pass(int seconds) throws InterruptedException {
        for (int second = 0; second < seconds; second++) {
            now = now.plusSeconds(1);
            see();
        }
    }

    @Test
    void eachTransitionIsSentOnceAndANewWordingIsNot() throws InterruptedException {
        Alert reworded = firing("a", WARNING);
        reworded.setSummary("other figures");
        see(firing("a", WARNING));
        see(reworded);
        see(firing("a", CRITICAL));
        reconciler = restart("ops");
        see(firing("a", CRITICAL));
        see(resolved("a"));
        reconciler = restart("ops");
        see(resolved("a"));

        assertThat(received).containsExactly("a WARNING", "a CRITICAL", "a RESOLVED");
        assertThat(attemptIds).doesNotHaveDuplicates();
        assertThat(ledger.entries()).isEmpty();
    }

    @Test
    void criticalsGoFirstAndInfoAndUntoldResolvesNever() throws InterruptedException {
        see(firing("a", WARNING), firing("b", INFO), firing("c", CRITICAL), firing("d", CRITICAL), resolved("d"));

        assertThat(received).containsExactly("c CRITICAL", "a WARNING");
    }

    @Test
    void aRefusedAlertArrivesAfterACrashWithTheSameId() throws InterruptedException {
        refuses = alert -> true;
        see(firing("a", CRITICAL));
        pass(5);
        refuses = alert -> false;
        reconciler = restart("ops");
        see(firing("a", CRITICAL));

        assertThat(received).containsExactly("a CRITICAL");
        assertThat(attemptIds).hasSize(4).containsOnly(attemptIds.get(0));
    }

    @Test
    void aCrashInTheMiddleOfSendingStillLeadsToAResolve() throws InterruptedException {
        refuses = alert -> {
            throw new IllegalStateException("killed");
        };
        assertThatThrownBy(() -> see(firing("a", CRITICAL))).hasMessage("killed");
        refuses = alert -> false;
        reconciler = restart("ops");
        see(resolved("a"));

        assertThat(received).containsExactly("a RESOLVED");
    }

    @Test
    void anAlertThatReturnsToWhatWasToldIsSentAgainIfAnotherMayHaveArrived() throws InterruptedException {
        see(firing("a", WARNING));
        refuses = alert -> alert.getSeverity() == CRITICAL;
        see(firing("a", CRITICAL));
        see(firing("a", WARNING));

        assertThat(received).containsExactly("a WARNING", "a WARNING");
    }

    @Test
    void aSecondFiringIsNewsEvenIfTheResolveBetweenWasMissed() throws InterruptedException {
        Alert again = firing("a", WARNING);
        again.setStartedAt(START.plusSeconds(3600));
        see(firing("a", WARNING));
        see(resolved("a"), again);

        assertThat(received).containsExactly("a WARNING", "a WARNING");
    }

    @Test
    void aReceiverThatIsDownIsRetriedSlowlyAndCatchesUpWithinHalfAMinute() throws InterruptedException {
        refuses = alert -> true;
        for (int i = 0; i < 100; i++) {
            see(firing("a" + i, WARNING));
        }
        pass(3600);
        assertThat(attemptIds.size() - 100).isBetween(120, 125);

        refuses = alert -> false;
        pass(30);
        assertThat(received).hasSize(100);
    }

    @Test
    void aMessageThatIsAlwaysRefusedHoldsUpNoOther() throws InterruptedException {
        refuses = alert -> alert.getId().equals("poison");
        see(firing("poison", CRITICAL));
        pass(100);
        see(firing("b", WARNING));

        assertThat(received).containsExactly("b WARNING");
    }

    @Test
    void eachReceiverHasItsOwnLedgerAndThread() throws InterruptedException {
        CountDownLatch released = new CountDownLatch(1);
        List<Throwable> fatal = new CopyOnWriteArrayList<>();
        see(firing("a", CRITICAL));
        List<Courier> couriers = List.of(
                new Courier(
                        "stuck",
                        new Reconciler("stuck", (id, alert) -> released.await(), ledger, List.of(), () -> now),
                        fatal::add),
                new Courier("other", restart("other"), fatal::add));
        couriers.forEach(courier -> courier.take(List.of(firing("a", CRITICAL))));

        await().until(() -> received.size() == 2);
        released.countDown();
        Courier.stop(couriers);
        assertThat(fatal).isEmpty();
    }

    private static final class MemoryLedger implements Ledger {
        private final Map<String, Delivery> entries = new ConcurrentHashMap<>();

        List<Delivery> entries() {
            return List.copyOf(entries.values());
        }

        @Override
        public void write(Delivery entry) {
            entries.put(entry.getAlertId() + entry.getReceiver(), entry);
        }

        @Override
        public void erase(Delivery entry) {
            entries.remove(entry.getAlertId() + entry.getReceiver());
        }
    }
}
