package io.ampwatch.rules;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A store that lasts as long as the process. */
public final class MemoryStore<V> implements Store<V> {
    private final SortedMap<String, V> entries = new TreeMap<>();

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
    public List<V> from(String key, int count) {
        return entries.tailMap(key).values().stream().limit(count).toList();
    }

    public List<V> all() {
        return List.copyOf(entries.values());
    }
}
