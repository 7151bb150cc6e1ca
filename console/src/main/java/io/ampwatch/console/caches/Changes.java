package io.ampwatch.console.caches;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * The silences and acknowledgements that users have asked this console to store in the last hour, and what came of each.
 * Kafka may be down, so a change can be pending for long. A later change of the same key replaces it. Thread-safe.
 */
public final class Changes {
    private static final Duration MEMORY = Duration.ofHours(1);
    private static final int MOST_PENDING = 1000;

    public enum State {
        PENDING,
        STORED,
        FAILED
    }

    /**
     * One silence or acknowledgement as a user wants it stored.
     *
     * @param key that of its record in Kafka
     * @param settledAt when it ceased to be pending
     * @param problem why it failed
     */
    public record Change(
            String key,
            SpecificRecord value,
            Instant askedAt,
            State state,
            @Nullable Instant settledAt,
            @Nullable String problem) {
        public boolean isPending() {
            return state == State.PENDING;
        }
    }

    private final Map<String, Change> latest = new LinkedHashMap<>();
    private Consumer<List<Change>> onPendingChanged = pending -> {};

    /** Throws a {@code KafkaException} if very many are pending already. */
    public synchronized void add(String key, SpecificRecord value, Instant now) {
        latest.values().removeIf(change -> isForgotten(change, now));
        if (latest.remove(key) == null && pending().count() >= MOST_PENDING) {
            throw new KafkaException("too many changes wait for Kafka");
        }
        latest.put(key, new Change(key, value, now, State.PENDING, null, null));
        announce();
    }

    /** Oldest first. */
    public synchronized List<Change> recent(Instant now) {
        return latest.values().stream()
                .filter(change -> !isForgotten(change, now))
                .toList();
    }

    /** The values of one type that Kafka has yet to take, oldest first. */
    public synchronized <T> List<T> pending(Class<T> type) {
        return pending()
                .map(Change::value)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** The key's latest change, as soon as it is settled or the time is up. Empty if the key has none. */
    public synchronized Optional<Change> await(String key, Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        while (latest.containsKey(key) && latest.get(key).isPending() && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return Optional.ofNullable(latest.get(key));
    }

    /** Waits for the oldest change that is pending. */
    synchronized Change next() throws InterruptedException {
        while (pending().findAny().isEmpty()) {
            wait();
        }
        return pending().findFirst().orElseThrow();
    }

    /** Without a problem the change was stored. One that has been replaced meanwhile stays replaced. */
    synchronized void settle(Change change, @Nullable String problem) {
        State state = problem == null ? State.STORED : State.FAILED;
        latest.replace(
                change.key(),
                change,
                new Change(change.key(), change.value(), change.askedAt(), state, Instant.now(), problem));
        announce();
    }

    synchronized void onPendingChanged(Consumer<List<Change>> listener) {
        onPendingChanged = listener;
    }

    private Stream<Change> pending() {
        return latest.values().stream().filter(Change::isPending);
    }

    private void announce() {
        onPendingChanged.accept(pending().toList());
        notifyAll();
    }

    private static boolean isForgotten(Change change, Instant now) {
        Instant settledAt = change.settledAt();
        return settledAt != null && settledAt.isBefore(now.minus(MEMORY));
    }
}
