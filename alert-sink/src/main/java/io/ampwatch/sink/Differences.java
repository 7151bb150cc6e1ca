package io.ampwatch.sink;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.receivers.Style.Keeps;
import io.ampwatch.sink.routing.Routing;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The current alerts against what one receiver was sent, and so what it is owed. */
final class Differences {
    /** Gravest first; resolves last. */
    static final Comparator<Alert> URGENCY = Comparator.comparing(Alert::getState)
            .thenComparing(Alert::getSeverity, Comparator.reverseOrder())
            .thenComparing(Alert::getAt)
            .thenComparing(Alert::getId);

    /**
     * One alert as the receiver should be sent it.
     *
     * @param urgent whether a critical hangs on it
     * @param since when its latest change arrived
     */
    record Owed(Alert alert, Occasion occasion, boolean urgent, Instant since) {}

    private record Current(Alert alert, boolean wanted, Instant since) {}

    private final Routing routing;
    private final Keeps keeps;
    private final Duration repeat;
    private final Map<String, Current> current = new HashMap<>();
    private final Map<String, Delivery> sent = new HashMap<>();

    Differences(ReceiverSettings receiver, Routing routing) {
        this.routing = routing;
        keeps = receiver.style().keeps();
        repeat = receiver.repeat();
    }

    /** Takes an alert's latest record. */
    void update(Alert record, Instant now) {
        Alert alert = routing.view(record);
        boolean wanted =
                alert.getState() == AlertState.FIRING && alert.getSeverity() != Severity.INFO && routing.wants(record);
        Current before = current.remove(alert.getId());
        if (wanted || sent.containsKey(alert.getId())) {
            boolean same = before != null && isSameNews(before.alert(), alert);
            current.put(
                    alert.getId(),
                    new Current(alert, wanted, same ? requireNonNull(before).since() : now));
        }
    }

    void note(Delivery entry) {
        sent.put(entry.getAlert().getId(), entry);
    }

    void forget(Delivery entry) {
        sent.remove(entry.getAlert().getId());
        current.computeIfPresent(entry.getAlert().getId(), (id, now) -> now.wanted() ? now : null);
    }

    Optional<Delivery> sent(Alert alert) {
        return Optional.ofNullable(sent.get(alert.getId()));
    }

    Stream<Delivery> sent(DeliveryStatus status) {
        return sent.values().stream().filter(entry -> entry.getStatus() == status);
    }

    Stream<Delivery> sent() {
        return sent.values().stream();
    }

    List<Owed> owed(Instant now, Predicate<Alert> muted) {
        return current.values().stream()
                .flatMap(alert -> owed(alert, now, muted).stream())
                .toList();
    }

    /** What was sent without a final answer, and still holds. */
    List<Delivery> toRepeat(Predicate<Alert> muted) {
        return sent(DeliveryStatus.PENDING)
                .filter(entry -> {
                    Alert alert = entry.getAlert();
                    Current now = current.get(alert.getId());
                    if (alert.getState() == AlertState.RESOLVED) {
                        return now == null || !firesAgain(now, entry, muted);
                    }
                    return now != null
                            && isSameNews(alert, now.alert())
                            && (keeps == Keeps.LABELS || !muted.test(alert));
                })
                .toList();
    }

    private Optional<Owed> owed(Current now, Instant time, Predicate<Alert> muted) {
        Alert alert = now.alert();
        Delivery entry = sent.get(alert.getId());
        if (entry == null) {
            return Optional.of(news(
                            now,
                            alert.getBaseline() && alert.getAt().equals(alert.getStartedAt())
                                    ? Occasion.BASELINE
                                    : Occasion.NEWS))
                    .filter(first -> !muted.test(alert));
        }
        if (entry.getAlert().getState() == AlertState.RESOLVED) {
            return Optional.of(news(now, Occasion.NEWS)).filter(again -> firesAgain(now, entry, muted));
        }
        if (alert.getState() == AlertState.RESOLVED) {
            return Optional.of(news(now, Occasion.NEWS));
        }
        return isSameNews(alert, entry.getAlert())
                ? repetition(now, entry, time, muted)
                : change(now, entry, time, muted);
    }

    /** An open incident does not page again, so one of another severity or firing is resolved before it is opened anew. */
    private Optional<Owed> change(Current now, Delivery entry, Instant time, Predicate<Alert> muted) {
        Alert told = entry.getAlert();
        if (muted.test(now.alert())) {
            return keeps == Keeps.LABELS
                    ? repetition(new Current(told, true, now.since()), entry, time, muted)
                    : Optional.empty();
        }
        if (keeps != Keeps.INCIDENT) {
            return Optional.of(news(now, Occasion.NEWS));
        }
        Alert ended = Alert.newBuilder(told).setState(AlertState.RESOLVED).build();
        return Optional.of(new Owed(ended, Occasion.NEWS, now.alert().getSeverity() == Severity.CRITICAL, now.since()));
    }

    /** Labels that are not refreshed expire, which would pass for a recovery, so nothing holds that back. */
    private Optional<Owed> repetition(Current now, Delivery entry, Instant time, Predicate<Alert> muted) {
        boolean due = !repeat.isZero() && !time.isBefore(entry.getAt().plus(repeat));
        boolean worth = keeps == Keeps.LABELS
                || (entry.getStatus() != DeliveryStatus.PENDING
                        && now.wanted()
                        && now.alert().getSeverity() == Severity.CRITICAL
                        && !muted.test(now.alert()));
        return due && worth
                ? Optional.of(new Owed(now.alert(), Occasion.REMINDER, false, Instant.MIN))
                : Optional.empty();
    }

    private boolean firesAgain(Current now, Delivery resolve, Predicate<Alert> muted) {
        boolean mustEndFirst = keeps == Keeps.INCIDENT && resolve.getStatus() == DeliveryStatus.PENDING;
        return now.wanted() && !mustEndFirst && !muted.test(now.alert());
    }

    private static Owed news(Current now, Occasion occasion) {
        Alert alert = now.alert();
        return new Owed(
                alert,
                occasion,
                alert.getState() == AlertState.FIRING && alert.getSeverity() == Severity.CRITICAL,
                now.since());
    }

    private static boolean isSameNews(Alert one, Alert other) {
        return one.getState() == other.getState()
                && one.getSeverity() == other.getSeverity()
                && one.getStartedAt().equals(other.getStartedAt());
    }
}
