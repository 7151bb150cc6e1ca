package io.ampwatch.cli.cluster;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.teradata.Outlet;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.SendFailure;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends events to the telemetry topics, in order for each system. Each further thread takes an {@link #outlet}. */
public final class TelemetrySender implements Outlet, AutoCloseable {

    private final WireFormat wire;
    private final Producer<String, byte[]> producer;
    private final Outlet own = new KafkaOutlet();

    public TelemetrySender(WireFormat wire) {
        this(
                wire,
                new KafkaProducer<>(
                        wire.cluster().telemetryProperties(), new StringSerializer(), new ByteArraySerializer()));
    }

    TelemetrySender(WireFormat wire, Producer<String, byte[]> producer) {
        this.wire = wire;
        this.producer = producer;
    }

    /** A new outlet that shares this sender's producer, but not its failures. */
    public Outlet outlet() {
        return new KafkaOutlet();
    }

    @Override
    public void space(SpaceEvent event) {
        own.space(event);
    }

    @Override
    public void table(TableEvent event) {
        own.table(event);
    }

    @Override
    public void flush() {
        producer.flush();
        own.flush();
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(1));
    }

    private final class KafkaOutlet implements Outlet {
        private final Queue<Future<RecordMetadata>> pending = new ArrayDeque<>();

        @Override
        public void space(SpaceEvent event) {
            send(Topic.SPACE_TELEMETRY, event.getSystem(), event);
        }

        @Override
        public void table(TableEvent event) {
            send(Topic.TABLE_TELEMETRY, event.getSystem(), event);
        }

        @Override
        public void flush() {
            while (!pending.isEmpty()) {
                awaitOldest();
            }
        }

        private void send(Topic topic, String system, SpecificRecord event) {
            while (!pending.isEmpty() && pending.element().isDone()) {
                awaitOldest();
            }
            pending.add(producer.send(new ProducerRecord<>(
                    wire.cluster().name(topic), Names.fold(system), wire.encode(topic, AvroSerde.INPUTS, event))));
        }

        /** The first failure stands for all that was pending. */
        private void awaitOldest() {
            try {
                pending.remove().get();
            } catch (ExecutionException e) {
                pending.clear();
                throw new SendFailure("Kafka did not take every sample, and sending them again is safe: "
                        + requireNonNullElse(e.getCause(), e).getMessage());
            } catch (InterruptedException e) {
                throw new InterruptException(e);
            }
        }
    }
}
