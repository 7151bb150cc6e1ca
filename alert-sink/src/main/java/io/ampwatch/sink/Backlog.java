package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * The alerts owed to one receiver, and whose turn it is. News is tried at once, gravest first. Retries take turns at
 * a slowing pace, so a receiver that is down is not flooded, and a message that it always refuses holds up no other.
 */
final class Backlog {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    private record Owed(Alert alert, int failures) {}

    private final Map<String, Owed> byId = new HashMap<>();
    private final NavigableSet<Owed> queue = new TreeSet<>(Comparator.comparingInt(Owed::failures)
            .thenComparing(owed -> owed.alert().getSeverity(), Comparator.reverseOrder())
            .thenComparing(owed -> owed.alert().getAt())
            .thenComparing(owed -> owed.alert().getId()));
    private Duration pause = FIRST_PAUSE;
    private Instant nextRetry = Instant.MIN;

    /** Replaces whatever was owed about this alert. */
    void add(Alert alert) {
        remove(alert);
        enqueue(new Owed(alert, 0));
    }

    void remove(Alert alert) {
        Owed owed = byId.remove(alert.getId());
        if (owed != null) {
            queue.remove(owed);
        }
    }

    Optional<Alert> due(Instant now) {
        return queue.stream()
                .findFirst()
                .filter(owed -> owed.failures() == 0 || !now.isBefore(nextRetry))
                .map(Owed::alert);
    }

    void accepted(Alert alert) {
        remove(alert);
        pause = FIRST_PAUSE;
        nextRetry = Instant.MIN;
    }

    void failed(Alert alert, Instant now) {
        int failures = byId.getOrDefault(alert.getId(), new Owed(alert, 0)).failures() + 1;
        remove(alert);
        enqueue(new Owed(alert, failures));
        if (!now.isBefore(nextRetry)) {
            nextRetry = now.plus(pause);
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }

    int size() {
        return queue.size();
    }

    private void enqueue(Owed owed) {
        byId.put(owed.alert().getId(), owed);
        queue.add(owed);
    }
}
