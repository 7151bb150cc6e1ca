package io.ampwatch.rules.evaluation;

import io.ampwatch.schemas.encoding.AvroSerde;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** A store in memory that keeps its values encoded, so that a million tables fit in the heap. */
public final class EncodedStore<V extends SpecificRecord> implements Store<V> {
    private final Store<byte[]> encoded;
    private final AvroSerde<V> serde;

    public EncodedStore(Class<V> type) {
        this(type, new MemoryStore<>());
    }

    public EncodedStore(Class<V> type, Store<byte[]> encoded) {
        this.encoded = encoded;
        serde = AvroSerde.of(type);
    }

    @Override
    public @Nullable V get(String key) {
        byte[] bytes = encoded.get(key);
        return bytes == null ? null : serde.decode(bytes);
    }

    @Override
    public void put(String key, V value) {
        encoded.put(key, serde.encode(value));
    }

    @Override
    public void delete(String key) {
        encoded.delete(key);
    }

    @Override
    public List<V> range(String prefix, String from, int count) {
        return encoded.range(prefix, from, count).stream().map(serde::decode).toList();
    }

    /** Takes a record of a changelog. Null deletes. */
    public void putEncoded(String key, byte @Nullable [] value) {
        if (value == null) {
            encoded.delete(key);
        } else {
            encoded.put(key, value);
        }
    }

    public Stream<V> all() {
        return encoded.first("", Integer.MAX_VALUE).stream().map(serde::decode);
    }
}
