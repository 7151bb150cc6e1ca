package io.ampwatch.sink;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.registry.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** The ledger as a compacted topic. While Kafka is away, a write waits. */
final class KafkaLedger implements Ledger, AutoCloseable {
    private static final AvroSerde<Delivery> DELIVERIES = AvroSerde.of(Delivery.class);

    private final Cluster cluster;
    private final KafkaProducer<String, Delivery> producer;

    KafkaLedger(Cluster cluster) {
        this.cluster = cluster;
        Map<String, Object> config = cluster.clientProperties();
        config.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, Integer.MAX_VALUE);
        config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
        producer = new KafkaProducer<>(config, new StringSerializer(), DELIVERIES.serializer());
    }

    List<Delivery> entries() {
        TopicPartition partition = new TopicPartition(cluster.name(Topic.DELIVERIES), 0);
        try (KafkaConsumer<String, byte[]> consumer = new KafkaConsumer<>(
                cluster.readerProperties(), new StringDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(partition));
            return Compacted.readToEnd(consumer, partition, new Wire(cluster, null), DELIVERIES);
        }
    }

    @Override
    public void write(Delivery entry) throws InterruptedException {
        send(entry, entry);
    }

    @Override
    public void erase(Delivery entry) throws InterruptedException {
        send(entry, null);
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
    }

    private void send(Delivery entry, @Nullable Delivery value) throws InterruptedException {
        String key = entry.getAlertId() + '/' + entry.getReceiver();
        try {
            producer.send(new ProducerRecord<>(cluster.name(Topic.DELIVERIES), key, value))
                    .get();
        } catch (ExecutionException e) {
            throw new KafkaException("The delivery ledger cannot be written", e);
        }
    }
}
