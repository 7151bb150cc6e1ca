package io.ampwatch.sink.reconcile;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.policy.DeliveryPolicy;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares one alert with what a receiver was last sent about it, to find what the receiver has yet to be told. */
final class DeliveryDiff {
    private final DeliveryPolicy policy;

    DeliveryDiff(DeliveryPolicy policy) {
        this.policy = policy;
    }

    /** {@code due} tells that the receiver's time between reminders has passed since {@code last}. */
    Optional<PendingNotification> pending(TrackedAlert current, @Nullable Delivery last, boolean due) {
        Alert alert = current.alert;
        if (!current.hasRecord) {
            return Optional.empty();
        }
        if (last == null) {
            Occasion occasion = isBaseline(alert) ? Occasion.BASELINE : Occasion.NEWS;
            return isWanted(current) ? news(current, alert, occasion) : Optional.empty();
        }
        if (last.getAlert().getState() == AlertState.RESOLVED) {
            return firesAgain(current, last) ? news(current, alert, Occasion.NEWS) : Optional.empty();
        }
        if (alert.getState() == AlertState.RESOLVED) {
            return news(current, alert, Occasion.NEWS);
        }
        return isSameNews(alert, last.getAlert()) ? repeat(current, last, due) : change(current, last, due);
    }

    /** Whether the entry was sent without a final answer, and is still true. */
    boolean isRetried(TrackedAlert current, Delivery last) {
        if (last.getStatus() != DeliveryStatus.PENDING) {
            return false;
        }
        if (last.getAlert().getState() == AlertState.RESOLVED) {
            return !firesAgain(current, last);
        }
        if (!current.hasRecord || current.alert.getState() == AlertState.RESOLVED) {
            return false;
        }
        return current.silenced ? policy.retriesUnderSilence() : isSameNews(last.getAlert(), current.alert);
    }

    /** Whether the alert is a critical that the receiver should know of, and has not accepted. */
    static boolean isPageOwed(TrackedAlert current, @Nullable Delivery last) {
        return isWanted(current)
                && isUrgent(current.alert)
                && !(last != null && isSameNews(last.getAlert(), current.alert) && wasTold(last));
    }

    /** Whether the alert has not changed since its system's first round raised it. */
    static boolean isBaseline(Alert alert) {
        return alert.getBaseline() && alert.getAt().equals(alert.getStartedAt());
    }

    static boolean isUrgent(Alert alert) {
        return alert.getState() == AlertState.FIRING && alert.getSeverity() == Severity.CRITICAL;
    }

    static boolean isSameNews(Alert one, Alert other) {
        return one.getState() == other.getState()
                && one.getSeverity() == other.getSeverity()
                && one.getStartedAt().equals(other.getStartedAt());
    }

    /** A mail that reached some of its addresses has told someone. */
    static boolean wasTold(Delivery last) {
        return last.getStatus() == DeliveryStatus.ACCEPTED
                || last.getOccasion() == Occasion.REMINDER
                || !last.getReached().isEmpty();
    }

    /**
     * An unchanged alert goes out again as a reminder and when its silence ends, unless a retry is about to bring it. Only
     * here does an acknowledgement count, and only for a receiver that has been told.
     */
    private Optional<PendingNotification> repeat(TrackedAlert current, Delivery last, boolean due) {
        boolean awaitsRetry = isRetried(current, last) && last.getReached().isEmpty();
        boolean wanted = isWanted(current) && !(current.acknowledged && wasTold(last));
        boolean silenceEnded = last.getSilenced() && wanted;
        return !awaitsRetry && (silenceEnded || (due && policy.reminds(last, wanted)))
                ? reminder(current.alert, last)
                : Optional.empty();
    }

    /** A silence holds a change back, so the receiver can at most be reminded of what it already has. */
    private Optional<PendingNotification> change(TrackedAlert current, Delivery last, boolean due) {
        if (current.silenced) {
            return due && policy.reminds(last, false) ? reminder(last.getAlert(), last) : Optional.empty();
        }
        return news(current, policy.onChange(last.getAlert(), current.alert), Occasion.NEWS);
    }

    private boolean firesAgain(TrackedAlert current, Delivery resolve) {
        return isWanted(current) && policy.mayFireAfter(resolve);
    }

    private static boolean isWanted(TrackedAlert current) {
        return current.routed && !current.silenced;
    }

    /** What the receiver never accepted is still news to it. */
    private static Optional<PendingNotification> reminder(Alert alert, Delivery last) {
        Occasion occasion = wasTold(last) ? Occasion.REMINDER : Occasion.NEWS;
        return Optional.of(new PendingNotification(alert, occasion, false, Instant.MIN));
    }

    private static Optional<PendingNotification> news(TrackedAlert current, Alert toSend, Occasion occasion) {
        return Optional.of(new PendingNotification(toSend, occasion, isUrgent(current.alert), current.changedAt));
    }
}
