package io.ampwatch.streams;

import io.ampwatch.rules.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the last value written as an object, for a store in which sample after sample updates the same key. */
final class RememberingStore<V> implements Store<V> {
    private final Store<V> store;
    private String lastKey = "";
    private @Nullable V lastValue;

    RememberingStore(Store<V> store) {
        this.store = store;
    }

    @Override
    public @Nullable V get(String key) {
        return key.equals(lastKey) ? lastValue : store.get(key);
    }

    @Override
    public void put(String key, V value) {
        store.put(key, value);
        lastKey = key;
        lastValue = value;
    }

    @Override
    public void delete(String key) {
        store.delete(key);
        lastKey = key;
        lastValue = null;
    }

    @Override
    public List<V> range(String prefix, String from, int count) {
        return store.range(prefix, from, count);
    }
}
