package io.ampwatch.console.caches;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Finds the alerts that fire for a table. A million would not fit in the heap, so it keeps only their offsets in Kafka. */
public final class TableAlertIndex {
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(3);

    private final WireFormat wire;
    private final Supplier<Consumer<String, byte[]>> consumers;
    private final Map<Long, Long> offsets = new ConcurrentHashMap<>();

    TableAlertIndex(WireFormat wire, Supplier<Consumer<String, byte[]>> consumers) {
        this.wire = wire;
        this.consumers = consumers;
    }

    void put(Alert alert, long offset) {
        offsets.compute(hash(alert.getId()), (id, old) -> alert.getState() == AlertState.FIRING ? offset : null);
    }

    public List<Alert> fetch(String tableKey) {
        TopicPartition partition = new TopicPartition(wire.cluster().name(Topic.TABLE_ALERTS), 0);
        Consumer<String, byte[]> consumer = consumers.get();
        try {
            consumer.assign(List.of(partition));
            return RuleType.labels().stream()
                    .flatMap(rule -> Stream.ofNullable(offsets.get(hash(Names.id(rule, tableKey)))))
                    .flatMap(offset -> {
                        consumer.seek(partition, offset);
                        return consumer.poll(FETCH_TIMEOUT).records(partition).stream()
                                .filter(record -> record.offset() == offset);
                    })
                    .map(record -> wire.decode(ALERTS, record.value(), record.headers()))
                    .toList();
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /** 64 bits tell a million alerts apart, in a third of the memory that their ids would take. */
    private static long hash(String id) {
        return UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).getMostSignificantBits();
    }
}
