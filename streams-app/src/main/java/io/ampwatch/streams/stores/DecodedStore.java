package io.ampwatch.streams.stores;

import io.ampwatch.rules.evaluation.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of a store decoded beside it, for the few that every sample reads. Whoever changes a value must put it
 * back. It lives only as long as its task, so it never outlasts a transaction that is aborted.
 */
public final class DecodedStore<V> implements Store<V> {
    private final Store<V> store;
    private final Map<String, V> decoded = new HashMap<>();

    public DecodedStore(Store<V> store) {
        this.store = store;
    }

    @Override
    public @Nullable V get(String key) {
        return decoded.computeIfAbsent(key, store::get);
    }

    @Override
    public void put(String key, V value) {
        store.put(key, value);
        decoded.put(key, value);
    }

    @Override
    public void delete(String key) {
        store.delete(key);
        decoded.remove(key);
    }

    @Override
    public List<V> range(String prefix, String from, int count) {
        return store.range(prefix, from, count);
    }
}
