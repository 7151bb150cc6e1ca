package io.ampwatch.streams.topology;

import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.threads.Stopwatch;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.Instant;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Stage} on one partition. Input stays bytes up to here, so that a bad record can be kept whole. */
final class StageProcessor<T extends SpecificRecord>
        implements Processor<byte[], byte[], byte[], ProcessorIo.Outgoing> {
    private static final Logger LOG = LoggerFactory.getLogger(StageProcessor.class);
    private static final Duration DEAD_LETTER_LOG_PAUSE = Duration.ofMinutes(1);

    private final Stage<T> stage;
    private final TopologyBuilder environment;
    private final Counter deadLetters;
    private ProcessorContext<byte[], ProcessorIo.Outgoing> context;
    private EarlyCommits commits;
    private Stage.Handler<T> handler;
    private @Nullable Stopwatch sinceLogged;

    StageProcessor(Stage<T> stage, TopologyBuilder environment) {
        this.stage = stage;
        this.environment = environment;
        deadLetters = Counter.builder("ampwatch.dead.letters")
                .description("Input records that were set aside as bad.")
                .tag("topic", stage.input().suffix())
                .register(environment.meters());
    }

    @Override
    public void init(ProcessorContext<byte[], ProcessorIo.Outgoing> context) {
        this.context = context;
        int partitions = environment
                .partitions()
                .getOrDefault(stage.input(), stage.input().partitions());
        commits = new EarlyCommits(context);
        handler = stage.open()
                .apply(new ProcessorIo(context, partitions, environment.wire(), environment.meters(), commits));
        environment.tasks().add(context.taskId());
    }

    @Override
    public void close() {
        environment.tasks().remove(context.taskId());
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        RecordMetadata origin = context.recordMetadata().orElseThrow();
        // Else each entry of a store's cache would hold on to its whole input, and the cache does not count that.
        if (origin instanceof ProcessorRecordContext raw) {
            raw.freeRawRecord();
        }
        Instant arrival = Instant.ofEpochMilli(record.timestamp());
        if (handler.hasRead(origin.offset(), arrival)) {
            return;
        }
        commits.read(arrival);
        handler.advance(arrival);
        T input = null;
        try {
            input = environment.wire().decode(stage.serde(), origin.topic(), record.value(), record.headers());
            handler.handle(input, arrival);
        } catch (BadRecord reason) {
            setAside(record, origin, reason);
            handler.refused(input, String.valueOf(reason.getMessage()), arrival);
        }
    }

    private void setAside(Record<byte[], byte[]> bad, RecordMetadata origin, BadRecord reason) {
        Record<byte[], byte[]> letter = DeadLetter.of(bad, origin, reason);
        context.forward(letter.withValue(new ProcessorIo.Outgoing(Topic.DEAD_LETTERS, letter.value())));
        deadLetters.increment();
        if (sinceLogged == null || sinceLogged.hasRun(DEAD_LETTER_LOG_PAUSE)) {
            sinceLogged = new Stopwatch();
            LOG.warn("A record on {} became a dead letter: {}.", origin.topic(), reason.getMessage());
        }
    }
}
