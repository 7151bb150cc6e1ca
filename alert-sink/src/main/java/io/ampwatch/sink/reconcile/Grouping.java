package io.ampwatch.sink.reconcile;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.ledger.SentAlerts;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.ReceiverTraits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Decides which pending alerts go into a receiver's next message, and whether it is time to send that. A burst is a
 * system's first round or a replay of history, and is sent when it has ended. A storm is many messages in a minute.
 */
final class Grouping {
    /** The gravest alert comes first, and resolves come last. */
    static final Comparator<Alert> URGENCY = Comparator.comparing(Alert::getState)
            .thenComparing(Alert::getSeverity, Comparator.reverseOrder())
            .thenComparing(Alert::getAt)
            .thenComparing(Alert::getId);

    /** An alert about a sample this old is history that is being replayed. */
    private static final Duration HISTORY_AGE = Duration.ofMinutes(15);

    /** A burst has ended when no more of it has come for so long. */
    private static final Duration BURST_END = Duration.ofSeconds(5);

    private static final Duration LONE_BURST_END = Duration.ofSeconds(1);
    private static final Duration LONGEST_BURST_WAIT = Duration.ofMinutes(2);

    /** An alert that is not critical waits so long for others to join its message. */
    private static final Duration GROUP_WAIT = Duration.ofSeconds(3);

    private static final int STORM_MESSAGES = 3;

    /** In a storm, messages are this far apart, unless one holds a lone critical. */
    private static final Duration STORM_GAP = Duration.ofSeconds(10);

    private final ReceiverTraits traits;
    private final SentAlerts sent;
    private final Deque<Instant> latestMessages = new ArrayDeque<>();
    private Instant burstUntil = Instant.MIN;

    Grouping(ReceiverTraits traits, SentAlerts sent) {
        this.traits = traits;
        this.sent = sent;
    }

    void arrived(Alert alert, Instant now) {
        if (alert.getSeverity() != Severity.INFO && isOfBurst(alert, now)) {
            burstUntil = now.plus(now.isBefore(burstUntil) ? BURST_END : LONE_BURST_END);
        }
    }

    /** A resolve counts towards a storm only where people read it. */
    void accepted(Message message, Instant now) {
        if (message.first().getState() == AlertState.FIRING || traits.readByPeople()) {
            latestMessages.add(now);
        }
        if (latestMessages.size() > STORM_MESSAGES) {
            latestMessages.remove();
        }
    }

    /** The alerts of the next message, gravest first. Empty if all of them can wait. */
    List<PendingNotification> next(List<PendingNotification> pending, Instant now) {
        boolean inBurst = traits.mostAlerts() > 1 && now.isBefore(burstUntil);
        List<PendingNotification> ready = pending.stream()
                .filter(one ->
                        !inBurst || now.isAfter(one.since().plus(LONGEST_BURST_WAIT)) || !isOfBurst(one.alert(), now))
                .sorted(Comparator.comparing((PendingNotification one) -> !one.urgent())
                        .thenComparing(PendingNotification::occasion)
                        .thenComparing(PendingNotification::alert, URGENCY))
                .toList();
        if (ready.isEmpty()) {
            return ready;
        }
        PendingNotification first = ready.get(0);
        List<PendingNotification> group = ready.stream()
                .filter(one -> one.occasion() == first.occasion())
                .filter(one -> traits.policy().mayShareMessage(first.alert(), one.alert(), sent))
                .limit(traits.mostAlerts())
                .toList();
        boolean pages = traits.policy().opensIncident(first.alert(), sent);
        if (pages && isFew(group, now)) {
            return List.of(first);
        }
        return !(pages || traits.readByPeople()) || isTime(group, now) ? group : List.of();
    }

    /** A few criticals are each worth an incident of their own. */
    private boolean isFew(List<PendingNotification> group, Instant now) {
        return group.get(0).occasion() != Occasion.BASELINE && group.size() <= STORM_MESSAGES && !isStorm(now);
    }

    private boolean isTime(List<PendingNotification> group, Instant now) {
        long urgent = group.stream().filter(PendingNotification::urgent).count();
        if (urgent != 1 && isStorm(now) && now.isBefore(latestMessages.getLast().plus(STORM_GAP))) {
            return false;
        }
        return urgent > 0
                || group.stream().anyMatch(one -> !now.isBefore(one.since().plus(GROUP_WAIT)));
    }

    private boolean isStorm(Instant now) {
        return latestMessages.size() == STORM_MESSAGES
                && now.isBefore(latestMessages.getFirst().plusSeconds(60));
    }

    private static boolean isOfBurst(Alert alert, Instant now) {
        return DeliveryDiff.isBaseline(alert) || alert.getSampledAt().isBefore(now.minus(HISTORY_AGE));
    }
}
