package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.sink.Differences.Owed;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.NotAccepted;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.receivers.Style.Keeps;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Routing;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends one receiver the difference between the current alerts and what the ledger says that it was told. A message is
 * written down before it is sent, so a repeat has its id and a resolve reaches everyone who may have seen the alert.
 * Not thread-safe.
 */
final class Reconciler {
    /** A larger message that is refused for its content is not searched for the alert to blame. */
    private static final int MOST_TO_SPLIT = 500;

    /** What all receivers of one term share. */
    record Shared(Ledger ledger, ActiveSilences mutes, InstantSource clock) {}

    private final ReceiverSettings settings;
    private final Receiver receiver;
    private final Shared shared;
    private final DeliveryMeters meters;
    private final Differences differences;
    private final Grouping grouping;
    private final Backoff backoff;
    private final Map<String, Integer> failures = new HashMap<>();
    private @Nullable Message digest;

    Reconciler(
            ReceiverSettings settings,
            Receiver receiver,
            Routing routing,
            Shared shared,
            DeliveryMeters meters,
            List<Delivery> entries) {
        this.settings = settings;
        this.receiver = receiver;
        this.shared = shared;
        this.meters = meters;
        differences = new Differences(settings, routing);
        grouping = new Grouping(settings.style());
        backoff = new Backoff(settings.style().gap());
        entries.stream()
                .filter(entry -> entry.getReceiver().equals(settings.name()))
                .forEach(differences::note);
    }

    /** What the topic held at the start of the term. */
    void begin(List<Alert> alerts) {
        alerts.forEach(alert -> differences.update(alert, now()));
    }

    void update(Alert alert) {
        differences.update(alert, now());
        grouping.arrived(alert, now());
    }

    void resend(Resend order) {
        differences
                .sent(DeliveryStatus.REFUSED)
                .filter(entry -> order.getReceiver().equals(settings.name())
                        && entry.getAt().isBefore(order.getBefore()))
                .forEach(entry -> entry.setStatus(DeliveryStatus.PENDING));
    }

    /** It takes the place of one that is still unsent. Its time is when it was due. */
    void digest(Message message) {
        digest = message;
    }

    /** Makes one attempt; false if none is due. */
    boolean deliverNext() throws InterruptedException {
        Instant now = now();
        Predicate<Alert> muted = shared.mutes().at(now);
        List<Owed> owed = differences.owed(now, muted);
        List<Delivery> repeats = differences.toRepeat(muted);
        measure(owed, repeats);
        List<Owed> news =
                backoff.allowsNews(now, repeats.isEmpty()) ? grouping.next(owed, this::incident, now) : List.of();
        boolean retry = backoff.allowsRetry(now);
        if (!news.isEmpty() && (news.get(0).urgent() || repeats.isEmpty() || !retry)) {
            sendNews(news);
        } else if (retry && !repeats.isEmpty()) {
            attempt(firstMessage(repeats), false);
        } else if (retry && digest != null) {
            sendDigest(digest);
        } else {
            return false;
        }
        return true;
    }

    private void measure(List<Owed> owed, List<Delivery> repeats) {
        meters.waiting.set(owed.size() + repeats.size());
        meters.setAside.set((int) differences.sent(DeliveryStatus.REFUSED).count());
        if (meters.waiting.get() + meters.setAside.get() == 0 && digest == null) {
            failures.clear();
            meters.recovered();
        }
    }

    private Optional<String> incident(Alert alert) {
        return differences
                .sent(alert)
                .filter(entry -> entry.getAlert().getState() == AlertState.FIRING)
                .map(Delivery::getIncident);
    }

    private void sendNews(List<Owed> news) throws InterruptedException {
        String id = newId();
        List<Delivery> parts = new ArrayList<>();
        List<Delivery> needless = new ArrayList<>();
        boolean staysOpen = keepsIncidentOpen(news);
        for (Owed owed : news) {
            Alert alert = owed.alert();
            Optional<Delivery> before = differences.sent(alert);
            if (alert.getState() == AlertState.RESOLVED
                    && (staysOpen || !before.orElseThrow().getMayKnow())) {
                needless.add(before.orElseThrow());
            } else {
                String incident = incident(alert).orElse(news.size() == 1 ? alert.getId() : id);
                parts.add(new Delivery(
                        settings.name(),
                        alert,
                        id,
                        owed.occasion(),
                        incident,
                        replaced(before, alert),
                        DeliveryStatus.PENDING,
                        now(),
                        true,
                        ""));
            }
        }
        erase(needless);
        if (!parts.isEmpty()) {
            Set<String> strangers = parts.stream()
                    .filter(part -> differences
                            .sent(part.getAlert())
                            .filter(Delivery::getMayKnow)
                            .isEmpty())
                    .map(part -> part.getAlert().getId())
                    .collect(Collectors.toSet());
            record(parts);
            // Should this first attempt be refused, these have never been told.
            parts.forEach(
                    part -> part.setMayKnow(!strangers.contains(part.getAlert().getId())));
            attempt(parts, true);
        }
    }

    /** The incident of a group ends with the last of its alerts. */
    private boolean keepsIncidentOpen(List<Owed> news) {
        Optional<String> incident = incident(news.get(0).alert());
        return settings.style().keeps() == Keeps.INCIDENT
                && incident.isPresent()
                && differences
                                .sent()
                                .filter(entry -> incident(entry.getAlert()).equals(incident))
                                .count()
                        > news.size();
    }

    private List<Alert> replaced(Optional<Delivery> before, Alert alert) {
        Function<Alert, List<Object>> labels =
                one -> Arrays.asList(one.getSeverity(), one.getSystem(), one.getDatabase());
        Map<List<Object>, Alert> earlier = new LinkedHashMap<>();
        before.filter(entry -> settings.style().keeps() == Keeps.LABELS)
                .ifPresent(entry -> Stream.concat(entry.getReplaced().stream(), Stream.of(entry.getAlert()))
                        .forEach(one -> earlier.put(labels.apply(one), one)));
        earlier.remove(labels.apply(alert));
        return List.copyOf(earlier.values());
    }

    /** The message that has failed least goes next, so that all get their turn. */
    private List<Delivery> firstMessage(List<Delivery> repeats) {
        Comparator<Delivery> order = Comparator.comparingInt(
                        (Delivery entry) -> failures.getOrDefault(entry.getMessageId(), 0))
                .thenComparing(Delivery::getAlert, Differences.URGENCY);
        String id = Collections.min(repeats, order).getMessageId();
        return repeats.stream()
                .filter(entry -> entry.getMessageId().equals(id))
                .sorted(order)
                .toList();
    }

    private void attempt(List<Delivery> parts, boolean first) throws InterruptedException {
        Delivery head = parts.get(0);
        NotAccepted failure =
                send(new Message(head.getMessageId(), head.getOccasion(), parts, parts.size(), now()), first);
        if (failure == null) {
            parts.forEach(part -> part.setReplaced(List.of()));
            parts.forEach(part -> part.setMayKnow(true));
            erase(parts.stream()
                    .filter(part -> part.getAlert().getState() == AlertState.RESOLVED)
                    .toList());
            settle(
                    parts.stream()
                            .filter(part -> part.getAlert().getState() == AlertState.FIRING)
                            .toList(),
                    DeliveryStatus.ACCEPTED,
                    "");
        } else if (failure.kind() == NotAccepted.Kind.MAY_PASS) {
            parts.forEach(part -> part.setMayKnow(true));
        } else if (failure.kind() == NotAccepted.Kind.REFUSED_CONTENT && canSplit(parts)) {
            String[] halves = {newId(), newId()};
            IntStream.range(0, parts.size()).forEach(i -> parts.get(i).setMessageId(halves[2 * i / parts.size()]));
            parts.forEach(part -> part.setMayKnow(true));
            record(parts);
        } else {
            settle(parts, DeliveryStatus.REFUSED, failure.reason());
        }
    }

    private boolean canSplit(List<Delivery> parts) {
        return parts.size() > 1
                && parts.size() <= MOST_TO_SPLIT
                && settings.style().keeps() != Keeps.INCIDENT;
    }

    private void sendDigest(Message due) throws InterruptedException {
        NotAccepted failure = due.count() == 0
                ? null
                : send(new Message(due.id(), due.occasion(), due.parts(), due.count(), now()), false);
        if (failure == null || failure.kind() != NotAccepted.Kind.MAY_PASS) {
            digest = null;
            shared.ledger().write(new DigestDone(settings.name(), due.at()));
        }
    }

    /** Null if it was accepted. */
    private @Nullable NotAccepted send(Message message, boolean first) throws InterruptedException {
        try {
            receiver.send(message);
        } catch (NotAccepted failure) {
            meters.notAccepted(failure, now());
            if (failure.kind() == NotAccepted.Kind.MAY_PASS) {
                failures.merge(message.id(), 1, Integer::sum);
                backoff.failed(first, failure.retryAfter(), now());
            } else {
                backoff.answered(now());
            }
            return failure;
        }
        failures.remove(message.id());
        meters.accepted();
        backoff.answered(now());
        if (message.parts().get(0).getAlert().getState() == AlertState.FIRING
                || settings.style().readByPeople()) {
            grouping.sent(now());
        }
        return null;
    }

    private void settle(List<Delivery> parts, DeliveryStatus status, String refusal) throws InterruptedException {
        for (Delivery part : parts) {
            part.setStatus(status);
            part.setAt(now());
            part.setRefusal(refusal);
        }
        record(parts);
    }

    private void record(List<Delivery> parts) throws InterruptedException {
        shared.ledger().write(parts);
        parts.forEach(differences::note);
    }

    private void erase(List<Delivery> parts) throws InterruptedException {
        shared.ledger().erase(parts);
        parts.forEach(differences::forget);
    }

    private Instant now() {
        return shared.clock().instant();
    }

    private static String newId() {
        return UUID.randomUUID().toString().replace("-", "");
    }
}
