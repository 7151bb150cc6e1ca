package io.ampwatch.streams.stores;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/**
 * One application's stores on this instance, read from outside its thread. A read that fails, as during a rebalance or
 * a restore, throws an {@link InvalidStateStoreException}. So an empty answer means that there is nothing.
 */
public interface StoredState {
    <V extends SpecificRecord> ReadOnlyKeyValueStore<String, V> open(StoreSpec<V> spec);

    /** False if other instances have all partitions of the store. */
    default boolean holds(StoreSpec<?> spec) {
        return true;
    }

    /** No store that {@link #holds} vouches for is closed during the read. */
    default <T> T keepOpen(Supplier<T> read) {
        return read.get();
    }

    default <V extends SpecificRecord> List<V> all(StoreSpec<V> spec) {
        return first(spec, "", Integer.MAX_VALUE);
    }

    /** Holds only one value in memory at a time. */
    default <V extends SpecificRecord> void forEach(StoreSpec<V> spec, Consumer<V> each) {
        read(spec, store -> {
            try (KeyValueIterator<String, V> entries = store.all()) {
                entries.forEachRemaining(entry -> each.accept(entry.value));
            }
            return List.of();
        });
    }

    /** All keys with the prefix must lie in one partition. */
    default <V extends SpecificRecord> List<V> first(StoreSpec<V> spec, String prefix, int count) {
        return read(spec, store -> StoreSpec.range(store, prefix, prefix, count));
    }

    default <V extends SpecificRecord> List<V> get(StoreSpec<V> spec, List<String> keys) {
        return read(
                spec,
                store -> keys.stream().map(store::get).filter(Objects::nonNull).toList());
    }

    private <V extends SpecificRecord> List<V> read(
            StoreSpec<V> spec, Function<ReadOnlyKeyValueStore<String, V>, List<V>> query) {
        try {
            List<V> values = keepOpen(() -> holds(spec) ? query.apply(open(spec)) : List.of());
            // A rebalance may have taken a partition away during the read, and then this throws.
            return holds(spec) ? values : List.of();
        } catch (KafkaException | IllegalStateException e) {
            throw new InvalidStateStoreException("the store " + spec.name() + " cannot be read: " + e.getMessage(), e);
        }
    }
}
