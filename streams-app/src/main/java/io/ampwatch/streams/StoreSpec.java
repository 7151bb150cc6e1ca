package io.ampwatch.streams;

import io.ampwatch.rules.Store;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.avro.Deadline;
import io.ampwatch.schemas.avro.OpenSample;
import io.ampwatch.schemas.avro.ReadingBlock;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** A named, changelogged store. The name is part of its changelog topic's, so it must never change. */
record StoreSpec<V extends SpecificRecord>(String name, Class<V> type) {
    static final StoreSpec<SpaceState> SPACES = new StoreSpec<>("spaces", SpaceState.class);
    static final StoreSpec<SystemState> SYSTEMS = new StoreSpec<>("systems", SystemState.class);
    static final StoreSpec<RoundTotals> ROUNDS = new StoreSpec<>("rounds", RoundTotals.class);
    static final StoreSpec<OpenSample> OPEN_SAMPLES = new StoreSpec<>("open-samples", OpenSample.class);
    static final StoreSpec<ReadingBlock> READING_BLOCKS = new StoreSpec<>("reading-blocks", ReadingBlock.class);
    static final StoreSpec<Deadline> DEADLINES = new StoreSpec<>("deadlines", Deadline.class);

    StoreBuilder<KeyValueStore<String, V>> builder() {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), Serdes.String(), AvroSerde.of(type))
                .withCachingEnabled();
    }

    Store<V> open(ProcessingContext context) {
        KeyValueStore<String, V> store = context.getStateStore(name);
        return new Store<>() {
            @Override
            public @Nullable V get(String key) {
                return store.get(key);
            }

            @Override
            public void put(String key, V value) {
                store.put(key, value);
            }

            @Override
            public void delete(String key) {
                store.delete(key);
            }

            @Override
            public List<V> from(String key, int count) {
                List<V> values = new ArrayList<>();
                try (KeyValueIterator<String, V> entries = store.range(key, null)) {
                    while (values.size() < count && entries.hasNext()) {
                        values.add(entries.next().value);
                    }
                }
                return values;
            }
        };
    }
}
