package io.ampwatch.sink;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.Severity;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one receiver the difference between the current alerts and what the ledger says that it was told. An attempt
 * is written down before it is made, so a resolve reaches everyone who may have seen the alert. Not thread-safe.
 */
final class Reconciler {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final Duration COMPLAINT_PAUSE = Duration.ofMinutes(1);

    private final String name;
    private final Receiver receiver;
    private final Ledger ledger;
    private final InstantSource clock;
    private final Map<String, Delivery> told = new HashMap<>();
    private final Backlog backlog = new Backlog();
    private Instant quietUntil = Instant.MIN;

    Reconciler(String name, Receiver receiver, Ledger ledger, List<Delivery> entries, InstantSource clock) {
        this.name = name;
        this.receiver = receiver;
        this.ledger = ledger;
        this.clock = clock;
        entries.stream()
                .filter(entry -> entry.getReceiver().equals(name))
                .forEach(entry -> told.put(entry.getAlertId(), entry));
    }

    /** Takes an alert's latest record. */
    void update(Alert alert) {
        if (isNews(alert)) {
            backlog.add(alert);
        } else {
            backlog.remove(alert);
        }
    }

    /** Makes one attempt; false if none is due. */
    boolean deliverNext() throws InterruptedException {
        Optional<Alert> due = backlog.due(clock.instant());
        if (due.isPresent()) {
            deliver(due.get());
        }
        return due.isPresent();
    }

    private boolean isNews(Alert alert) {
        Delivery known = told.get(alert.getId());
        if (known == null) {
            return alert.getState() == AlertState.FIRING && alert.getSeverity() != Severity.INFO;
        }
        return alert.getState() == AlertState.RESOLVED || !known.equals(entry(alert, true));
    }

    private void deliver(Alert alert) throws InterruptedException {
        remember(entry(alert, false));
        try {
            receiver.send(messageId(alert), alert);
        } catch (Receiver.NotAccepted e) {
            backlog.failed(alert, clock.instant());
            complain(e);
            return;
        }
        backlog.accepted(alert);
        if (alert.getState() == AlertState.FIRING) {
            remember(entry(alert, true));
        } else {
            ledger.erase(entry(alert, true));
            told.remove(alert.getId());
        }
    }

    private void remember(Delivery entry) throws InterruptedException {
        if (!entry.equals(told.put(entry.getAlertId(), entry))) {
            ledger.write(entry);
        }
    }

    private void complain(Receiver.NotAccepted e) {
        if (!clock.instant().isBefore(quietUntil)) {
            quietUntil = clock.instant().plus(COMPLAINT_PAUSE);
            LOG.warn(
                    "Receiver {} did not accept an alert ({}). Retrying; {} waiting.",
                    name,
                    e.getMessage(),
                    backlog.size());
        }
    }

    private Delivery entry(Alert alert, boolean accepted) {
        return new Delivery(name, alert.getId(), alert.getStartedAt(), alert.getSeverity(), accepted);
    }

    private String messageId(Alert alert) {
        return Names.id(name, alert.getId(), alert.getState() + " " + alert.getSeverity() + " " + alert.getAt());
    }
}
