package io.ampwatch.streams.stores;

import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.schemas.avro.CapacityState;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.Deadline;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.avro.IndexEntry;
import io.ampwatch.schemas.avro.LimitChange;
import io.ampwatch.schemas.avro.OpenSample;
import io.ampwatch.schemas.avro.PastAbort;
import io.ampwatch.schemas.avro.Position;
import io.ampwatch.schemas.avro.ReadingBlock;
import io.ampwatch.schemas.avro.RoundSums;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SampledDays;
import io.ampwatch.schemas.avro.SessionsSeen;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.episodes.EpisodeKeys;
import io.ampwatch.schemas.refusals.BadRecord;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** A named, changelogged store. The name is part of its changelog topic's, so it must never change. */
public record StoreSpec<V extends SpecificRecord>(String name, Class<V> type) {
    public static final StoreSpec<SpaceState> SPACES = new StoreSpec<>("spaces", SpaceState.class);
    public static final StoreSpec<SystemState> SYSTEMS = new StoreSpec<>("systems", SystemState.class);
    public static final StoreSpec<RoundTotals> ROUNDS = new StoreSpec<>("rounds", RoundTotals.class);
    public static final StoreSpec<RoundSums> SUMS = new StoreSpec<>("sums", RoundSums.class);
    public static final StoreSpec<SampledDays> EXTREMES = new StoreSpec<>("extremes", SampledDays.class);
    public static final StoreSpec<HistoryBlock> HOURS = new StoreSpec<>("hours", HistoryBlock.class);
    public static final StoreSpec<HistoryBlock> DAYS = new StoreSpec<>("days", HistoryBlock.class);
    public static final StoreSpec<Episode> EPISODES = new StoreSpec<>(EpisodeKeys.EPISODES, Episode.class);
    public static final StoreSpec<PastAbort> ABORTS = new StoreSpec<>(EpisodeKeys.ABORTS, PastAbort.class);
    public static final StoreSpec<LimitChange> LIMIT_CHANGES =
            new StoreSpec<>(EpisodeKeys.LIMIT_CHANGES, LimitChange.class);
    public static final StoreSpec<CapacityState> CAPACITY = new StoreSpec<>("capacity", CapacityState.class);
    public static final StoreSpec<Culprits> CULPRITS = new StoreSpec<>("culprits", Culprits.class);
    public static final StoreSpec<SessionsSeen> SESSIONS = new StoreSpec<>("sessions", SessionsSeen.class);
    public static final StoreSpec<Position> POSITION = new StoreSpec<>("position", Position.class);

    public static final StoreSpec<OpenSample> OPEN_SAMPLES = new StoreSpec<>("open-samples", OpenSample.class);
    public static final StoreSpec<ReadingBlock> READING_BLOCKS = new StoreSpec<>("reading-blocks", ReadingBlock.class);
    public static final StoreSpec<Deadline> DEADLINES = new StoreSpec<>("deadlines", Deadline.class);

    public static final StoreSpec<TableState> TABLES = new StoreSpec<>("tables", TableState.class);
    public static final StoreSpec<DatabaseTables> TABLE_DATABASES = new StoreSpec<>("databases", DatabaseTables.class);
    public static final StoreSpec<SystemTables> TABLE_SYSTEMS = new StoreSpec<>("systems", SystemTables.class);
    public static final StoreSpec<IndexEntry> TABLE_INDEX = new StoreSpec<>("index", IndexEntry.class);

    /** The prefix must end in an ASCII character, or be empty. A bounded range spares the cache a copy of its keys. */
    static <V> List<V> range(ReadOnlyKeyValueStore<String, V> store, String prefix, String from, int count) {
        int last = prefix.length() - 1;
        String end = last < 0 ? null : prefix.substring(0, last) + (char) (prefix.charAt(last) + 1);
        List<V> values = new ArrayList<>();
        try (KeyValueIterator<String, V> entries = store.range(from, end)) {
            while (values.size() < count && entries.hasNext()) {
                KeyValue<String, V> entry = entries.next();
                if (entry.key.startsWith(prefix)) {
                    values.add(entry.value);
                }
            }
        }
        return values;
    }

    public StoreBuilder<KeyValueStore<String, V>> builder() {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), Serdes.String(), serde())
                .withCachingEnabled();
    }

    /** Unreadable state must not throw a BadRecord, which would turn the good input that needs it into dead letters. */
    private Serde<V> serde() {
        AvroSerde<V> avro = AvroSerde.of(type);
        return Serdes.serdeFrom((topic, value) -> value == null ? null : avro.encode(value), (topic, bytes) -> {
            try {
                return bytes == null ? null : avro.decode(bytes);
            } catch (BadRecord e) {
                throw new SerializationException(
                        "the state in " + topic + " is damaged or of a later release: " + e.getMessage());
            }
        });
    }

    public Store<V> open(ProcessingContext context) {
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
            public List<V> range(String prefix, String from, int count) {
                return StoreSpec.range(store, prefix, from, count);
            }
        };
    }
}
