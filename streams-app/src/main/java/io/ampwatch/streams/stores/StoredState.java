package io.ampwatch.streams.stores;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/** One application's stores on this instance, read from outside its thread. During a rebalance they look empty. */
public interface StoredState {
    <V extends SpecificRecord> ReadOnlyKeyValueStore<String, V> open(StoreSpec<V> spec);

    default <V extends SpecificRecord> List<V> all(StoreSpec<V> spec) {
        return first(spec, "", Integer.MAX_VALUE);
    }

    /** All keys with the prefix must lie in one partition. */
    default <V extends SpecificRecord> List<V> first(StoreSpec<V> spec, String prefix, int count) {
        return orNothing(() -> StoreSpec.range(open(spec), prefix, prefix, count));
    }

    default <V extends SpecificRecord> List<V> get(StoreSpec<V> spec, List<String> keys) {
        return orNothing(() ->
                keys.stream().map(open(spec)::get).filter(Objects::nonNull).toList());
    }

    private static <V> List<V> orNothing(Supplier<List<V>> read) {
        try {
            return read.get();
        } catch (InvalidStateStoreException | IllegalStateException e) {
            return List.of();
        }
    }
}
