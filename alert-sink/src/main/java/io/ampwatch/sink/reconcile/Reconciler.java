package io.ampwatch.sink.reconcile;

import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.sink.ledger.Ledger;
import io.ampwatch.sink.ledger.SentAlerts;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.NotAccepted;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.sink.wordings.Wordings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Sends one receiver the difference between the current alerts and what the ledger says that it was told. A message is
 * written to the ledger before it is sent, so a retry keeps its id, and a resolve reaches every receiver that may have
 * seen the alert. Each attempt takes the latest words and links, which play no part in deciding what is sent.
 *
 * <p>One thread calls {@link #deliverNext}, and any may call the rest. The lock is never held while the ledger or the
 * receiver is awaited, so no other call waits for either.
 */
public final class Reconciler {
    /** What the reconcilers of all receivers share. */
    public record Shared(
            Ledger ledger,
            ActiveSilences silences,
            Wordings wordings,
            ConsoleLinks links,
            Clocks clocks,
            Consumer<Episode> history) {}

    private final String name;
    private final Receiver receiver;
    private final Shared shared;
    private final DeliveryMeters meters;
    private final Dispatcher dispatcher;
    private boolean woken;

    public Reconciler(Receiver receiver, Routing routing, Shared shared, DeliveryMeters meters) {
        this.receiver = receiver;
        this.shared = shared;
        this.meters = meters;
        name = routing.receiverName();
        dispatcher = new Dispatcher(routing, shared);
    }

    /** Takes what Kafka held when this instance became the leader, after the {@link Handover}. */
    public synchronized void restore(List<Delivery> ledger, List<Alert> alerts) {
        dispatcher.tracker.restore(
                ledger.stream()
                        .filter(entry -> entry.getReceiver().equals(name))
                        .toList(),
                alerts);
        meters.watchPages(this::pageOwedSince);
    }

    public synchronized void update(Alert alert) {
        dispatcher.tracker.update(alert);
    }

    /** Takes an alert's latest acknowledgement, which may have ended. */
    public synchronized void acknowledge(AcknowledgedAlert given) {
        dispatcher.tracker.acknowledge(given);
    }

    /** Retries the messages that the receiver refused before the command's time. */
    public synchronized void resend(Resend command) {
        dispatcher.tracker.refusedEntries().stream()
                .filter(entry ->
                        command.getReceiver().equals(name) && entry.getAt().isBefore(command.getBefore()))
                .forEach(entry -> dispatcher.tracker.record(entry, DeliveryStatus.PENDING));
    }

    /** Queues a digest, in place of one that is still unsent. */
    public synchronized void digest(Message message) {
        dispatcher.digest.offer(message);
    }

    synchronized boolean hasUnsentDigest() {
        return dispatcher.digest.isUnsent();
    }

    /** Makes calls that no message may come between, and has the delivering thread look at the result. */
    synchronized void apply(Consumer<Reconciler> calls) {
        calls.accept(this);
        woken = true;
        notifyAll();
    }

    /** Returns when there may be something to deliver, and at the latest after this time. */
    @SuppressWarnings("WaitNotInLoop") // To return early does no harm.
    synchronized void awaitWork(Duration longest) throws InterruptedException {
        if (!woken) {
            wait(longest.toMillis());
        }
        woken = false;
    }

    /**
     * Brings the ledger up to date in one go, and then has a sender make the attempt that is due, if any. Returns false
     * if there was nothing to do.
     */
    boolean deliverNext(Executor senders) throws InterruptedException {
        Optional<Attempt> attempt;
        SentAlerts.Changes changes;
        int waiting;
        synchronized (this) {
            attempt = dispatcher.next();
            changes = dispatcher.sent.takeChanges();
            waiting = dispatcher.tracker.waitingCount();
        }
        changes.saveTo(shared.ledger());
        measure(waiting);
        attempt.ifPresent(due -> senders.execute(() -> send(due)));
        return attempt.isPresent() || !changes.isEmpty();
    }

    /** Waits for the answers to what is on its way, and writes them to the ledger. It sends nothing more. */
    void finish(Duration poll) throws InterruptedException {
        while (true) {
            boolean sending;
            SentAlerts.Changes changes;
            synchronized (this) {
                sending = dispatcher.pacing.isSending();
                changes = dispatcher.sent.takeChanges();
            }
            changes.saveTo(shared.ledger());
            if (!sending) {
                return;
            }
            awaitWork(poll);
        }
    }

    private synchronized Optional<Instant> pageOwedSince() {
        dispatcher.tracker.catchUp();
        return dispatcher.tracker.pageOwedSince();
    }

    private synchronized void measure(int waiting) {
        int refused = dispatcher.tracker.refusedCount();
        meters.backlog(waiting, refused);
        if (waiting + refused == 0 && !hasUnsentDigest()) {
            meters.recovered();
        }
    }

    private void send(Attempt attempt) {
        try {
            receiver.send(attempt.message());
            apply(self -> {
                meters.accepted();
                dispatcher.accepted(attempt);
            });
        } catch (NotAccepted failure) {
            apply(self -> {
                meters.notAccepted(failure, shared.clocks().now());
                dispatcher.notAccepted(attempt, failure);
            });
        } catch (InterruptedException e) {
            // The sink is stopping. The ledger has the message as pending, so the next leader repeats it.
            Thread.currentThread().interrupt();
        }
    }
}
