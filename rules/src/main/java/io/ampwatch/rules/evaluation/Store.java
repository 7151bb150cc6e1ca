package io.ampwatch.rules.evaluation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the rules keep state: a Kafka Streams store in the service, a map in {@code check}. */
public interface Store<V> {
    @Nullable
    V get(String key);

    void put(String key, V value);

    void delete(String key);

    /** Of the keys with a prefix, the values of the first from {@code from} on, in key order. */
    List<V> range(String prefix, String from, int count);

    default List<V> first(String prefix, int count) {
        return range(prefix, prefix, count);
    }
}
