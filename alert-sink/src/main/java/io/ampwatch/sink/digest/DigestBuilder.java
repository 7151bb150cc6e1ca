package io.ampwatch.sink.digest;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.sink.receivers.Message;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Picks the findings, which are the firing info alerts, that have the highest impact. */
public final class DigestBuilder {
    private static final int SHOWN = 20;

    private DigestBuilder() {}

    /**
     * {@code records} replays the alert topics in order. They may hold a million alerts, so it is run twice: first for
     * the impacts alone, and then for the text of the few that are shown.
     */
    public static Message build(
            String receiver, Instant due, Predicate<Alert> wanted, Consumer<Consumer<Alert>> records) {
        Map<String, Long> impacts = new HashMap<>();
        records.accept(alert -> impacts.compute(
                alert.getId(), (id, old) -> isFinding(alert) && wanted.test(alert) ? alert.getImpactBytes() : null));
        List<String> top = impacts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(SHOWN)
                .map(Map.Entry::getKey)
                .toList();
        Map<String, Alert> shown = new HashMap<>();
        records.accept(alert -> {
            if (isFinding(alert) && top.contains(alert.getId())) {
                shown.put(alert.getId(), alert);
            }
        });
        List<Alert> alerts =
                top.stream().flatMap(id -> Stream.ofNullable(shown.get(id))).toList();
        return Message.of(
                Names.id(receiver, "digest", due.toString()),
                Occasion.DIGEST,
                alerts,
                alerts.isEmpty() ? 0 : impacts.size(),
                due);
    }

    private static boolean isFinding(Alert alert) {
        return alert.getSeverity() == Severity.INFO && alert.getState() == AlertState.FIRING;
    }
}
