package io.ampwatch.sink.ledger;

import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** The ledger as a compacted topic. While Kafka is away, a write waits. */
public final class KafkaLedger implements Ledger, AutoCloseable {
    public static final AvroSerde<SpecificRecord> ENTRIES = new AvroSerde<>(List.of(Delivery.class, DigestDone.class));

    private final String topic;
    private final KafkaProducer<String, SpecificRecord> producer;

    public KafkaLedger(Cluster cluster) {
        topic = cluster.name(Topic.DELIVERIES);
        Map<String, Object> config = cluster.clientProperties();
        config.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, Integer.MAX_VALUE);
        config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
        producer = new KafkaProducer<>(
                config, new StringSerializer(), (topic, entry) -> entry == null ? null : ENTRIES.encode(entry));
    }

    /** The entries of all receivers. */
    public static List<SpecificRecord> read(Cluster cluster) {
        try (TopicReader reader = new TopicReader(cluster, Topic.DELIVERIES)) {
            return reader.readLatest(new WireFormat(cluster, null), ENTRIES);
        }
    }

    @Override
    public void write(List<Delivery> entries) throws InterruptedException {
        await(entries.stream().map(entry -> send(key(entry), entry)).toList());
    }

    @Override
    public void erase(List<Delivery> entries) throws InterruptedException {
        await(entries.stream().map(entry -> send(key(entry), null)).toList());
    }

    @Override
    public void write(DigestDone done) throws InterruptedException {
        await(List.of(send("digest/" + done.getReceiver(), done)));
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
    }

    private static String key(Delivery entry) {
        return entry.getAlert().getId() + '/' + entry.getReceiver();
    }

    private Future<?> send(String key, @Nullable SpecificRecord value) {
        return producer.send(new ProducerRecord<>(topic, key, value));
    }

    private static void await(List<? extends Future<?>> writes) throws InterruptedException {
        try {
            for (Future<?> write : writes) {
                write.get();
            }
        } catch (ExecutionException e) {
            throw new KafkaException("The delivery ledger cannot be written", e);
        }
    }
}
