package io.ampwatch.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The tables that matter most, of however many. Of their alerts it keeps only where they lie in Kafka, and fetches the
 * text when it is asked for. Thread-safe.
 */
final class Shelf {
    static final int MOST_TABLES = 50_000;

    static final Comparator<TableStatus> BY_IMPACT = Comparator.comparingLong(TableStatus::getImpact)
            .thenComparingLong(table -> requireNonNullElse(table.getUsedBytes(), 0L))
            .reversed()
            .thenComparing(TableStatus::getSystem)
            .thenComparing(TableStatus::getDatabase)
            .thenComparing(TableStatus::getTable);

    private static final AvroSerde<TableStatus> STATUSES = AvroSerde.of(TableStatus.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final Duration FETCH = Duration.ofSeconds(3);

    private final WireFormat wire;
    private final int most;
    private final Map<String, TableStatus> byKey = new HashMap<>();
    private final NavigableSet<TableStatus> ranked = new TreeSet<>(BY_IMPACT);
    private final Map<Long, Long> alertOffsets = new ConcurrentHashMap<>();
    private final Map<String, Alert> advice = new ConcurrentHashMap<>();
    private volatile boolean overflowed;

    Shelf(WireFormat wire, int most) {
        this.wire = wire;
        this.most = most;
    }

    Map<Topic, Consumer<ConsumerRecord<String, byte[]>>> topics() {
        return Map.of(
                Topic.TABLE_STATUS,
                        record -> put(
                                record.key(),
                                record.value() == null
                                        ? null
                                        : wire.decode(STATUSES, record.value(), record.headers())),
                Topic.TABLE_ALERTS,
                        record -> note(wire.decode(ALERTS, record.value(), record.headers()), record.offset()));
    }

    synchronized void put(String key, @Nullable TableStatus table) {
        Optional.ofNullable(byKey.remove(key)).ifPresent(ranked::remove);
        if (table != null) {
            byKey.put(key, table);
            ranked.add(table);
        }
        if (ranked.size() > most) {
            overflowed = true;
            byKey.remove(Names.tableKey(requireNonNull(ranked.pollLast())));
        }
    }

    /** Highest impact first. */
    synchronized List<TableStatus> all() {
        return List.copyOf(ranked);
    }

    /** Whether some tables did not fit. */
    boolean hasOverflowed() {
        return overflowed;
    }

    /** The alerts that are about all tables of a system. */
    Collection<Alert> advice() {
        return advice.values();
    }

    List<Alert> alerts(String tableKey) {
        TopicPartition partition = new TopicPartition(wire.cluster().name(Topic.TABLE_ALERTS), 0);
        List<Long> offsets = RuleType.labels().stream()
                .flatMap(rule -> Stream.ofNullable(alertOffsets.get(shortened(Names.id(rule, tableKey)))))
                .toList();
        List<Alert> alerts = new ArrayList<>();
        KafkaConsumer<String, byte[]> consumer = Follower.consumer(wire.cluster());
        try {
            consumer.assign(List.of(partition));
            for (long offset : offsets) {
                consumer.seek(partition, offset);
                consumer.poll(FETCH).records(partition).stream()
                        .findFirst()
                        .filter(record -> record.offset() == offset)
                        .ifPresent(record -> alerts.add(wire.decode(ALERTS, record.value(), record.headers())));
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
        return alerts;
    }

    private void note(Alert alert, long offset) {
        boolean fires = alert.getState() == AlertState.FIRING;
        if (alert.getTable() == null) {
            advice.compute(alert.getId(), (id, old) -> fires ? alert : null);
        } else {
            alertOffsets.compute(shortened(alert.getId()), (id, old) -> fires ? offset : null);
        }
    }

    /** Half an id tells a million alerts apart, in a third of the memory. */
    private static long shortened(String id) {
        return UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).getMostSignificantBits();
    }
}
