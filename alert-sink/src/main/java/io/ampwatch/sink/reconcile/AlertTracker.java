package io.ampwatch.sink.reconcile;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.alerts.Rewording;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.ledger.SentAlerts;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.receivers.ReceiverTraits;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Mutes;
import io.ampwatch.sink.routing.Routing;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps track of what one receiver is owed. An alert is looked at only when something about it changes, and is then
 * filed as news, as a retry or for a later reminder. So the work for a message does not grow with what else waits.
 */
final class AlertTracker {
    private final ReceiverSettings receiver;
    private final Routing routing;
    private final ActiveSilences silences;
    private final Clocks clocks;
    private final SentAlerts sent;
    private final Grouping grouping;
    private final Outbox outbox;
    private final ReceiverTraits traits;
    private final DeliveryDiff diff;
    private final Bursts bursts;
    private final Map<String, TrackedAlert> alerts = new HashMap<>();
    private final Map<String, AcknowledgedAlert> acknowledgements = new HashMap<>();
    private final Agenda reminders = new Agenda();
    private final Agenda owedPages = new Agenda();
    private final Set<String> waiting = new HashSet<>();
    private final Set<String> refused = new HashSet<>();
    private Mutes mutes;

    AlertTracker(Routing routing, Reconciler.Shared shared, SentAlerts sent, Grouping grouping, Outbox outbox) {
        this.routing = routing;
        this.sent = sent;
        this.grouping = grouping;
        this.outbox = outbox;
        receiver = routing.receiver();
        traits = receiver.traits();
        silences = shared.silences();
        clocks = shared.clocks();
        diff = new DeliveryDiff(traits.policy());
        bursts = new Bursts(clocks);
        mutes = silences.at(clocks.wall().instant());
    }

    /** Takes the receiver's entries in the ledger, and the latest record of each alert. */
    void restore(List<Delivery> entries, List<Alert> records) {
        for (Delivery entry : entries) {
            sent.restore(entry);
            alerts.put(entry.getAlert().getId(), new TrackedAlert(entry.getAlert(), clocks.toSteady(entry.getAt())));
            if (entry.getSilenced()) {
                tracked(entry).owedSince = clocks.now();
            }
        }
        records.forEach(this::track);
        List.copyOf(alerts.values()).forEach(this::refile);
    }

    /** Takes an alert's latest record. */
    void update(Alert record) {
        TrackedAlert before = alerts.get(record.getId());
        boolean isNews = before == null || !DeliveryDiff.isSameNews(before.alert, routing.view(record));
        if (traits.policy().awaitsBursts()) {
            bursts.arrived(record, isNews);
        }
        refile(track(record));
    }

    void acknowledge(AcknowledgedAlert given) {
        acknowledgements.put(given.getAlert().getId(), given);
        Optional.ofNullable(alerts.get(given.getAlert().getId())).ifPresent(this::refile);
    }

    /** Takes in what the passing of time has changed: silences, the end of a burst, and reminders that are due. */
    void catchUp() {
        followSilences();
        bursts.release((id, endedAt) -> {
            TrackedAlert current = alerts.get(id);
            if (current != null) {
                current.owedSince = Collections.max(List.of(current.owedSince, endedAt));
                refile(current);
            }
        });
        reminders.takeUntil(clocks.now(), (id, due) -> refile(requireNonNull(alerts.get(id))));
    }

    /** Makes this the alert's entry in the ledger, with a status that it has from now on. */
    void record(Delivery entry, DeliveryStatus status) {
        entry.setStatus(status);
        entry.setAt(clocks.wall().instant());
        sent.put(entry);
        tracked(entry).sentAt = clocks.now();
        refile(tracked(entry));
    }

    void erase(Delivery entry) {
        sent.remove(entry);
        refile(tracked(entry));
    }

    void departed(Delivery part) {
        tracked(part).inFlight = true;
        refile(tracked(part));
    }

    /** The attempt to send this entry has ended. */
    void returned(Delivery part) {
        tracked(part).inFlight = false;
        refile(tracked(part));
    }

    List<Delivery> refusedEntries() {
        return refused.stream().flatMap(id -> sent.of(id).stream()).toList();
    }

    /** An alert that was written to the ledger some time ago, in the words of its latest record. */
    Alert reword(Alert alert) {
        TrackedAlert current = alerts.get(alert.getId());
        return current == null ? alert : Rewording.apply(alert, current.alert);
    }

    Optional<Instant> pageOwedSince() {
        return owedPages.earliest();
    }

    int waitingCount() {
        return waiting.size();
    }

    int refusedCount() {
        return refused.size();
    }

    private TrackedAlert tracked(Delivery entry) {
        return requireNonNull(alerts.get(entry.getAlert().getId()));
    }

    private TrackedAlert track(Alert record) {
        Alert alert = routing.view(record);
        TrackedAlert current = alerts.computeIfAbsent(alert.getId(), id -> new TrackedAlert(alert, clocks.now()));
        if (!DeliveryDiff.isSameNews(current.alert, alert)) {
            current.changedAt = clocks.now();
            current.owedSince = current.changedAt;
        }
        current.alert = alert;
        current.hasRecord = true;
        current.routed =
                alert.getState() == AlertState.FIRING && alert.getSeverity() != Severity.INFO && routing.wants(record);
        current.silenced = mutes.test(alert);
        return current;
    }

    private void followSilences() {
        Mutes earlier = mutes;
        mutes = silences.at(clocks.wall().instant());
        if (mutes.equals(earlier)) {
            return;
        }
        Mutes changed = mutes.differenceFrom(earlier);
        List<TrackedAlert> affected = alerts.values().stream()
                .filter(current -> changed.test(current.alert) && mutes.test(current.alert) != current.silenced)
                .toList();
        for (TrackedAlert current : affected) {
            current.silenced = !current.silenced;
            current.owedSince = clocks.now();
            refile(current);
        }
    }

    private void refile(TrackedAlert current) {
        String id = current.alert.getId();
        AcknowledgedAlert given = acknowledgements.get(id);
        current.acknowledged = given != null && Acknowledgements.holds(given, current.alert);
        Delivery last = sent.of(id).orElse(null);
        boolean due = last != null && planReminder(current, last);
        Optional<PendingNotification> pending = diff.pending(current, last, due);
        boolean retried = last != null && diff.isRetried(current, last);
        grouping.set(id, pending.filter(one -> mayLeave(current, one)).orElse(null));
        outbox.set(id, retried ? last : null);
        owedPages.set(id, DeliveryDiff.isPageOwed(current, last) && !bursts.holds(id) ? current.owedSince : null);
        include(waiting, id, pending.isPresent() || retried);
        include(refused, id, last != null && last.getStatus() == DeliveryStatus.REFUSED);
        if (last == null) {
            reminders.set(id, null);
            if (!current.routed) {
                alerts.remove(id);
            }
        }
    }

    /**
     * Returns whether a reminder is due already. A silence is noted in the ledger, so that its end brings a reminder
     * even if the sink is down at that time.
     */
    private boolean planReminder(TrackedAlert current, Delivery last) {
        if (current.silenced && !last.getSilenced() && current.alert.getState() == AlertState.FIRING) {
            last.setSilenced(true);
            sent.put(last);
        }
        if (receiver.repeat().isZero()) {
            return false;
        }
        Instant remindAt = current.sentAt.plus(receiver.repeat());
        boolean due = !clocks.now().isBefore(remindAt);
        reminders.set(current.alert.getId(), due ? null : remindAt);
        return due;
    }

    /**
     * The messages about one alert go one after the other, so that a program ends up with its latest state. People can
     * sort two messages out, so for them a critical does not wait for a slow mail about the same alert.
     */
    private boolean mayLeave(TrackedAlert current, PendingNotification pending) {
        return (!current.inFlight || (pending.urgent() && traits.readByPeople()))
                && (pending.occasion() == Occasion.REMINDER || !bursts.holds(current.alert.getId()));
    }

    private static void include(Set<String> ids, String id, boolean included) {
        if (included) {
            ids.add(id);
        } else {
            ids.remove(id);
        }
    }
}
