package io.ampwatch.cli.report;

import io.ampwatch.rules.evaluation.EncodedStore;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.Store;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** A store in memory that keeps its values as objects, which is fastest, until it has so many that it must pack them. */
final class GrowingStore<V extends SpecificRecord> implements Store<V> {
    /** So many take a few megabytes. */
    static final int MOST_OBJECTS = 5000;

    private final Class<V> type;
    private Store<V> values = new MemoryStore<>();

    GrowingStore(Class<V> type) {
        this.type = type;
    }

    @Override
    public @Nullable V get(String key) {
        return values.get(key);
    }

    @Override
    public void put(String key, V value) {
        values.put(key, value);
        if (values instanceof MemoryStore<V> objects && objects.size() > MOST_OBJECTS) {
            values = new EncodedStore<>(type, new CompressedStore());
            objects.forEach(values::put);
        }
    }

    @Override
    public void delete(String key) {
        values.delete(key);
    }

    @Override
    public List<V> range(String prefix, String from, int count) {
        return values.range(prefix, from, count);
    }
}
