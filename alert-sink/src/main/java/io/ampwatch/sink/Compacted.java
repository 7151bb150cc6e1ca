package io.ampwatch.sink;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.registry.Wire;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a compacted topic as the latest value of each key. */
final class Compacted {
    private static final Logger LOG = LoggerFactory.getLogger(Compacted.class);

    private Compacted() {}

    /** Reads from the start to the present end, and leaves the consumer there. */
    static <T extends SpecificRecord> List<T> readToEnd(
            Consumer<String, byte[]> consumer, TopicPartition partition, Wire wire, AvroSerde<T> serde) {
        consumer.seekToBeginning(List.of(partition));
        long end =
                Objects.requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
        Map<String, T> latest = new LinkedHashMap<>();
        while (consumer.assignment().contains(partition) && consumer.position(partition) < end) {
            for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                if (record.value() == null) {
                    latest.remove(record.key());
                }
                decode(record, wire, serde).ifPresent(value -> latest.put(record.key(), value));
            }
        }
        return List.copyOf(latest.values());
    }

    /** Empty for a tombstone, and for a stranger's record, which must not stop the alerts behind it. */
    static <T extends SpecificRecord> Optional<T> decode(
            ConsumerRecord<String, byte[]> record, Wire wire, AvroSerde<T> serde) {
        try {
            return Optional.ofNullable(record.value()).map(value -> wire.decode(serde, value, record.headers()));
        } catch (Refusal e) {
            LOG.warn("Skipped offset {} of {}: {}.", record.offset(), record.topic(), e.getMessage());
            return Optional.empty();
        }
    }
}
