package io.ampwatch.streams.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** What a stage's handler works with on one of its input's partitions: stores, outputs and a timer. */
public record ProcessorIo(
        ProcessorContext<byte[], Outgoing> context,
        int partitions,
        WireFormat wire,
        MeterRegistry meters,
        EarlyCommits commits) {
    /** An encoded value on its way to a topic; null is a tombstone. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would only cost time.
    public record Outgoing(Topic topic, byte @Nullable [] value) {}

    public <V extends SpecificRecord> Store<V> store(StoreSpec<V> spec) {
        return spec.open(context);
    }

    public <T extends SpecificRecord> void write(Output<T, T> output, T value) {
        write(output, value, value);
    }

    public <S, T extends SpecificRecord> void write(Output<S, T> output, S subject, T value) {
        forward(output.topic(), output.key().apply(subject), wire.encode(output.topic(), output.serde(), value));
    }

    /** Writes a tombstone. */
    public <S> void delete(Output<S, ?> output, S subject) {
        forward(output.topic(), output.key().apply(subject), null);
    }

    public void everySecond(Consumer<Instant> action) {
        context.schedule(
                Duration.ofSeconds(1),
                PunctuationType.WALL_CLOCK_TIME,
                now -> action.accept(Instant.ofEpochMilli(now)));
    }

    public Instant now() {
        return Instant.ofEpochMilli(context.currentSystemTimeMs());
    }

    public int partition() {
        return context.taskId().partition();
    }

    /** The input's headers are not carried on. */
    private void forward(Topic topic, String key, byte @Nullable [] value) {
        context.forward(new Record<>(key.getBytes(UTF_8), new Outgoing(topic, value), context.currentSystemTimeMs()));
        commits.wrote(topic);
    }
}
