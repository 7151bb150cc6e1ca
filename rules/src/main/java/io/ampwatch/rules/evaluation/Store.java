package io.ampwatch.rules.evaluation;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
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

    /** The values of all keys with a prefix, read a few at a time. {@code key} gives the key of a value. */
    default Stream<V> stream(String prefix, Function<V, String> key) {
        return stream(prefix, prefix, key, 500);
    }

    /** The same from a key on, so many at a time. */
    default Stream<V> stream(String prefix, String from, Function<V, String> key, int atOnce) {
        return Stream.iterate(
                        range(prefix, from, atOnce),
                        some -> !some.isEmpty(),
                        some -> range(prefix, key.apply(some.get(some.size() - 1)) + '\0', atOnce))
                .flatMap(List::stream);
    }
}
