package io.ampwatch.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the rules keep state: a Kafka Streams store in the service, a map in {@code check}. */
public interface Store<V> {
    @Nullable
    V get(String key);

    void put(String key, V value);

    void delete(String key);

    /** The values of the first keys from {@code key} on, in key order. */
    List<V> from(String key, int count);
}
