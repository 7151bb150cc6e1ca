package io.ampwatch.cli.service;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends events to the telemetry topic, in order for each system. */
public final class TelemetrySender implements AutoCloseable {
    private final String topic;
    private final KafkaProducer<String, SpaceEvent> producer;
    private final AtomicReference<Exception> failure = new AtomicReference<>();

    public TelemetrySender(Cluster cluster) {
        topic = cluster.name(Topic.TELEMETRY);
        producer = new KafkaProducer<>(
                cluster.clientProperties(),
                new StringSerializer(),
                AvroSerde.of(SpaceEvent.class).serializer());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    public void send(SpaceEvent event) {
        checkFailure();
        producer.send(
                new ProducerRecord<>(topic, Names.fold(event.getSystem()), event),
                (where, error) -> failure.compareAndSet(null, error));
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

    private void checkFailure() {
        Exception error = failure.get();
        if (error != null) {
            throw new Refusal("Kafka did not take every sample, and sending them again is safe: " + error.getMessage());
        }
    }
}
