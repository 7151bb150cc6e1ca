package io.ampwatch.sink;

import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;

/** What people tell the sink, through Kafka, so that it holds for whichever instance delivers. */
public final class SinkCommands {
    static final AvroSerde<SpecificRecord> RECORDS =
            new AvroSerde<>(List.of(Silence.class, Resend.class, Probe.class, Receipt.class));

    private final Cluster cluster;

    public SinkCommands(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Those that have not ended, the soonest to end first. */
    public List<Silence> silences(Instant now) {
        return only(Silence.class, Compacted.read(cluster, Topic.SINK_ORDERS, RECORDS)).stream()
                .filter(silence -> silence.getEndsAt().isAfter(now))
                .sorted(Comparator.comparing(Silence::getEndsAt))
                .toList();
    }

    /** What has been set aside, oldest first. */
    public List<Delivery> refused() {
        return only(Delivery.class, Compacted.read(cluster, Topic.DELIVERIES, KafkaLedger.ENTRIES)).stream()
                .filter(entry -> entry.getStatus() == DeliveryStatus.REFUSED)
                .sorted(Comparator.comparing(Delivery::getAt))
                .toList();
    }

    /** Replaces the silence with its id. Returns once Kafka has it. */
    public void put(Silence silence) throws InterruptedException {
        write(Silences.KEY_PREFIX + silence.getId(), silence);
    }

    public void put(Resend resend) throws InterruptedException {
        write("resend/" + resend.getReceiver(), resend);
    }

    static <T> List<T> only(Class<T> type, List<?> records) {
        return records.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private void write(String key, SpecificRecord order) throws InterruptedException {
        try (KafkaProducer<String, SpecificRecord> producer = new KafkaProducer<>(
                cluster.clientProperties(), new StringSerializer(), (topic, record) -> RECORDS.encode(record))) {
            producer.send(new ProducerRecord<>(cluster.name(Topic.SINK_ORDERS), key, order))
                    .get();
        } catch (ExecutionException e) {
            throw new KafkaException(e.getCause());
        }
    }
}
