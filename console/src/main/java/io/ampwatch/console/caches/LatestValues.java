package io.ampwatch.console.caches;

import io.ampwatch.schemas.names.Names;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest value of each key of a compacted topic. Any thread may use it. */
public final class LatestValues<T> {
    private final Map<String, T> values = new ConcurrentHashMap<>();
    private final Predicate<T> worthKeeping;

    LatestValues(Predicate<T> worthKeeping) {
        this.worthKeeping = worthKeeping;
    }

    /** Null, or a value that is not worth keeping, removes the key. */
    public void put(String key, @Nullable T value) {
        values.compute(key, (same, old) -> value != null && worthKeeping.test(value) ? value : null);
    }

    public Optional<T> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public Stream<T> all() {
        return values.values().stream();
    }

    /** The values whose keys name this system first, as those of spaces and feeds do. */
    public Stream<T> ofSystem(String system) {
        String prefix = Names.systemKey(system);
        return values.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(prefix))
                .map(Map.Entry::getValue);
    }
}
