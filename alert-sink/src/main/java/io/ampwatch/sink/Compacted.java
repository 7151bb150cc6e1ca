package io.ampwatch.sink;

import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a compacted topic as the latest value of each key. */
final class Compacted {
    private static final Logger LOG = LoggerFactory.getLogger(Compacted.class);

    private Compacted() {}

    /** Reads from the start to the present end, and leaves the consumer there. */
    static <T extends SpecificRecord> List<T> readToEnd(
            KafkaConsumer<String, byte[]> consumer, TopicPartition partition, WireFormat wire, AvroSerde<T> serde) {
        Map<String, T> latest = new LinkedHashMap<>();
        scan(consumer, partition, record -> {
            if (record.value() == null) {
                latest.remove(record.key());
            }
            decode(record, wire, serde).ifPresent(value -> latest.put(record.key(), value));
        });
        return List.copyOf(latest.values());
    }

    static void scan(
            KafkaConsumer<String, byte[]> consumer,
            TopicPartition partition,
            Consumer<ConsumerRecord<String, byte[]>> each) {
        consumer.seekToBeginning(List.of(partition));
        long end =
                Objects.requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
        while (consumer.assignment().contains(partition) && consumer.position(partition) < end) {
            consumer.poll(Duration.ofMillis(100)).forEach(each);
        }
    }

    /** The whole of a topic with one partition. */
    static <T extends SpecificRecord> List<T> read(Cluster cluster, Topic topic, AvroSerde<T> serde) {
        try (KafkaConsumer<String, byte[]> consumer = open(cluster, topic)) {
            return readToEnd(consumer, partition(cluster, topic), new WireFormat(cluster, null), serde);
        }
    }

    static KafkaConsumer<String, byte[]> open(Cluster cluster, Topic topic) {
        KafkaConsumer<String, byte[]> consumer =
                new KafkaConsumer<>(cluster.readerProperties(), new StringDeserializer(), new ByteArrayDeserializer());
        consumer.assign(List.of(partition(cluster, topic)));
        return consumer;
    }

    static TopicPartition partition(Cluster cluster, Topic topic) {
        return new TopicPartition(cluster.name(topic), 0);
    }

    /** Empty for a tombstone, and for a stranger's record, which must not stop the alerts behind it. */
    static <T extends SpecificRecord> Optional<T> decode(
            ConsumerRecord<String, byte[]> record, WireFormat wire, AvroSerde<T> serde) {
        try {
            return Optional.ofNullable(record.value()).map(value -> wire.decode(serde, value, record.headers()));
        } catch (BadRecord e) {
            LOG.warn("Skipped offset {} of {}: {}.", record.offset(), record.topic(), e.getMessage());
            return Optional.empty();
        }
    }
}
