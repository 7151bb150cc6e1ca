package io.ampwatch.cli.service;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.registry.Wire;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends events to the telemetry topics, in order for each system. */
public final class TelemetrySender implements Events, AutoCloseable {
    private static final AvroSerde<SpecificRecord> EVENTS =
            new AvroSerde<>(List.of(SpaceEvent.class, TableEvent.class));

    private final Wire wire;
    private final KafkaProducer<String, byte[]> producer;
    private final AtomicReference<Exception> failure = new AtomicReference<>();

    public TelemetrySender(Wire wire) {
        this.wire = wire;
        producer = new KafkaProducer<>(
                wire.cluster().telemetryProperties(), new StringSerializer(), new ByteArraySerializer());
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
                new ProducerRecord<>(wire.cluster().name(topic), Names.fold(system), wire.encode(topic, EVENTS, event)),
                (where, error) -> failure.compareAndSet(null, error));
    }

    private void checkFailure() {
        Exception error = failure.getAndSet(null);
        if (error != null) {
            throw new Refusal("Kafka did not take every sample, and sending them again is safe: " + error.getMessage());
        }
    }
}
