package io.ampwatch.sink;

import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.sink.ledger.KafkaLedger;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.SkippedRecords;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;

/** Silences, acknowledgements and requests to resend. They travel through Kafka, so that they reach whichever instance leads. */
public final class SinkCommands {
    /** The topic also holds receipts, and the probes that 0.1.0 left there. */
    static final AvroSerde<SpecificRecord> RECORDS =
            new AvroSerde<>(List.of(Silence.class, AcknowledgedAlert.class, Resend.class, Probe.class, Receipt.class));

    private final Cluster cluster;

    public SinkCommands(Cluster cluster) {
        this.cluster = cluster;
    }

    /** The silences that have not ended, the soonest to end first. */
    public List<Silence> silences(Instant now, SkippedRecords skipped) {
        try (TopicReader reader = TopicReader.ignoringTransactions(cluster, Topic.SINK_ORDERS)) {
            return only(Silence.class, reader.readLatest(new WireFormat(cluster, null), RECORDS, skipped)).stream()
                    .filter(silence -> silence.getEndsAt().isAfter(now))
                    .sorted(Comparator.comparing(Silence::getEndsAt))
                    .toList();
        }
    }

    /** The deliveries that a receiver has refused for good, oldest first. */
    public List<Delivery> refused(SkippedRecords skipped) {
        return only(Delivery.class, KafkaLedger.read(cluster, skipped)).stream()
                .filter(entry -> entry.getStatus() == DeliveryStatus.REFUSED)
                .sorted(Comparator.comparing(Delivery::getAt))
                .toList();
    }

    /** Replaces the silence with its id. Returns once Kafka has it. */
    public void put(Silence silence) throws InterruptedException {
        put(Silences.key(silence), silence);
    }

    public void put(Resend resend) throws InterruptedException {
        put("resend/" + resend.getReceiver(), resend);
    }

    /** Returns once Kafka has the command. After a {@code RetriableException} it may or may not. */
    public void put(String key, SpecificRecord command) throws InterruptedException {
        Producer<String, SpecificRecord> producer = new KafkaProducer<>(
                cluster.runtimeProperties(), new StringSerializer(), (topic, record) -> RECORDS.encode(record));
        try {
            producer.send(new ProducerRecord<>(cluster.name(Topic.SINK_ORDERS), key, command))
                    .get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    static <T> List<T> only(Class<T> type, List<?> records) {
        return records.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
