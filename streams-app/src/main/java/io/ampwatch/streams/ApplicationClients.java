package io.ampwatch.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.InputLost;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.streams.topology.Stage;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.streams.processor.internals.DefaultKafkaClientSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The clients of one application. Input that Kafka dropped unread goes to the log, a counter and the rules. */
final class ApplicationClients extends DefaultKafkaClientSupplier {
    private static final Logger LOG = LoggerFactory.getLogger(ApplicationClients.class);

    private record Input(Topic topic, Counter lost) {}

    private final WireFormat wire;
    private final Map<String, Input> inputs = new HashMap<>();

    ApplicationClients(Application application, WireFormat wire, MeterRegistry meters) {
        this.wire = wire;
        for (Stage<?> stage : application.stages()) {
            Counter lost = Counter.builder("ampwatch.input.lost")
                    .description("Offsets of input that Kafka dropped before they were read.")
                    .tag("topic", stage.input().suffix())
                    .register(meters);
            inputs.put(wire.cluster().name(stage.input()), new Input(stage.input(), lost));
        }
    }

    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        return new IdleWaitingConsumer(config, this::report);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
        return new IdleSkippingProducer(config);
    }

    /** The note is in Kafka before the consumer moves on, so no crash can lose it. */
    private void report(String topic, InputLost gap) {
        Input input = requireNonNull(inputs.get(topic));
        String subject = input.topic().suffix();
        byte[] note = wire.encode(Topic.SPACE_TELEMETRY, AvroSerde.INPUTS, new SpaceEvent(subject, gap));
        try (Producer<byte[], byte[]> producer = getProducer(wire.cluster().runtimeProperties())) {
            producer.send(new ProducerRecord<>(
                            wire.cluster().name(Topic.SPACE_TELEMETRY),
                            Names.fold(subject).getBytes(UTF_8),
                            note))
                    .get();
        } catch (ExecutionException e) {
            throw new KafkaException("a gap in " + topic + " could not be reported", e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
        long offsets = gap.getToOffset() - requireNonNullElse(gap.getFromOffset(), 0L);
        input.lost().increment((double) offsets);
        LOG.warn("Kafka dropped up to {} unread records of {}, partition {}.", offsets, topic, gap.getPartition());
    }
}
