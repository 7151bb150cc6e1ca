package io.ampwatch.console.caches;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Finds the alerts that fire for a table. A million would not fit in the heap, so it keeps only their offsets in Kafka. */
public final class TableAlertIndex {
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(3);

    private final WireFormat wire;
    private final LongFunction<Optional<ConsumerRecord<String, byte[]>>> recordAt;
    private final Map<Long, Long> offsets = new ConcurrentHashMap<>();

    TableAlertIndex(WireFormat wire, LongFunction<Optional<ConsumerRecord<String, byte[]>>> recordAt) {
        this.wire = wire;
        this.recordAt = recordAt;
    }

    void put(Alert alert, long offset) {
        offsets.compute(hash(alert.getId()), (id, old) -> alert.getState() == AlertState.FIRING ? offset : null);
    }

    public List<Alert> fetch(String tableKey) {
        return RuleType.labels().stream()
                .flatMap(rule -> Stream.ofNullable(offsets.get(hash(Names.id(rule, tableKey)))))
                .flatMap(offset -> recordAt.apply(offset).stream())
                .map(record -> wire.decode(ALERTS, record.value(), record.headers()))
                .toList();
    }

    public static Optional<ConsumerRecord<String, byte[]>> read(Cluster cluster, long offset) {
        try (TopicReader reader = new TopicReader(cluster, Topic.TABLE_ALERTS)) {
            return reader.readAt(offset, FETCH_TIMEOUT);
        }
    }

    /** 64 bits tell a million alerts apart, in a third of the memory that their ids would take. */
    private static long hash(String id) {
        return UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).getMostSignificantBits();
    }
}
