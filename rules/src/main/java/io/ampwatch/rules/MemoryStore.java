package io.ampwatch.rules;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A store that lasts as long as the process. */
public final class MemoryStore<V> implements Store<V> {
    private final Map<String, V> entries = new TreeMap<>();

    @Override
    public @Nullable V get(String key) {
        return entries.get(key);
    }

    @Override
    public void put(String key, V value) {
        entries.put(key, value);
    }

    @Override
    public void delete(String key) {
        entries.remove(key);
    }

    @Override
    public List<V> first(int count) {
        return entries.values().stream().limit(count).toList();
    }

    public List<V> all() {
        return List.copyOf(entries.values());
    }
}
