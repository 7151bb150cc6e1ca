package io.ampwatch.rules.evaluation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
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
    public List<V> range(String prefix, String from, int count) {
        List<V> values = new ArrayList<>();
        // A stream would first count all that follows, which takes as long as reading it.
        for (Map.Entry<String, V> entry : entries.tailMap(from).entrySet()) {
            if (values.size() == count || !entry.getKey().startsWith(prefix)) {
                break;
            }
            values.add(entry.getValue());
        }
        return values;
    }

    public int size() {
        return entries.size();
    }

    public void forEach(BiConsumer<String, V> action) {
        entries.forEach(action);
    }

    public List<V> all() {
        return List.copyOf(entries.values());
    }
}
