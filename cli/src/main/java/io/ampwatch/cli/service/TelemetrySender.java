package io.ampwatch.cli.service;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends events to the telemetry topics, in order for each system. */
public final class TelemetrySender implements Events, AutoCloseable {
    private final Cluster cluster;
    private final KafkaProducer<String, SpecificRecord> producer;
    private final AtomicReference<Exception> failure = new AtomicReference<>();

    public TelemetrySender(Cluster cluster) {
        this.cluster = cluster;
        producer = new KafkaProducer<>(
                cluster.clientProperties(),
                new StringSerializer(),
                new AvroSerde<SpecificRecord>(List.of(SpaceEvent.class, TableEvent.class)).serializer());
    }

    @Override
    public void space(SpaceEvent event) {
        send(Topic.TELEMETRY, event.getSystem(), event);
    }

    @Override
    public void table(TableEvent event) {
        send(Topic.TABLE_TELEMETRY, event.getSystem(), event);
    }

    /** Returns once Kafka has all that was sent. */
    public void flush() {
        producer.flush();
        checkFailure();
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    private void send(Topic topic, String system, SpecificRecord event) {
        checkFailure();
        producer.send(
                new ProducerRecord<>(cluster.name(topic), Names.fold(system), event),
                (where, error) -> failure.compareAndSet(null, error));
    }

    private void checkFailure() {
        Exception error = failure.get();
        if (error != null) {
            throw new Refusal("Kafka did not take every sample, and sending them again is safe: " + error.getMessage());
        }
    }
}
