package io.ampwatch.streams;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.registry.Wire;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.function.BiConsumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes what one processor reads, and keys and encodes what it writes. Only a dead letter carries the input's headers on. */
final class Exchange {
    private static final Logger LOG = LoggerFactory.getLogger(Exchange.class);
    private static final AvroSerde<SpaceEvent> EVENTS = AvroSerde.of(SpaceEvent.class);
    private static final AvroSerde<SpaceStatus> STATUSES = AvroSerde.of(SpaceStatus.class);
    private static final AvroSerde<TableEvent> TABLE_EVENTS = AvroSerde.of(TableEvent.class);
    private static final AvroSerde<TableStatus> TABLE_STATUSES = AvroSerde.of(TableStatus.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final AvroSerde<Probe> PROBES = AvroSerde.of(Probe.class);
    private static final AvroSerde<Receipt> RECEIPTS = AvroSerde.of(Receipt.class);
    private static final AvroSerde<SpacePicture> PICTURES = AvroSerde.of(SpacePicture.class);
    private static final AvroSerde<FeedStatus> FEEDS = AvroSerde.of(FeedStatus.class);
    private static final byte[] TICK = AvroSerde.of(Tick.class).encode(new Tick());
    private static final long DEAD_LETTER_LOG_PAUSE_MILLIS = 60_000;

    private final String processor;
    private final Wire wire;
    private final ProcessorContext<byte[], byte[]> context;
    private final Counter deadLetters;
    private long quietUntil;

    Exchange(String processor, Topic input, Wire wire, ProcessorContext<byte[], byte[]> context, MeterRegistry meters) {
        this.processor = processor;
        this.wire = wire;
        this.context = context;
        deadLetters = Counter.builder("ampwatch.dead.letters")
                .description("Input records that were set aside as bad.")
                .tag("topic", input.suffix())
                .register(meters);
    }

    /** Hands the value on with its time of arrival. If either step refuses it, it becomes a dead letter. */
    <T extends SpecificRecord> void read(
            Record<byte[], byte[]> record, AvroSerde<T> serde, BiConsumer<T, Instant> handler) {
        // Else each entry of a store's cache would hold on to its whole input, and the cache does not count that.
        if (context.recordMetadata().orElseThrow() instanceof ProcessorRecordContext origin) {
            origin.freeRawRecord();
        }
        try {
            handler.accept(
                    wire.decode(serde, record.value(), record.headers()), Instant.ofEpochMilli(record.timestamp()));
        } catch (Refusal reason) {
            deadLetter(record, reason);
        }
    }

    /** Clients in other languages hash keys differently. Judged where it lies, a system's state would split in two. */
    boolean isAstray(String system, int partitions) {
        return Topic.partitionOf(system, partitions) != context.taskId().partition();
    }

    void telemetry(SpaceEvent event) {
        write(Topic.TELEMETRY, Names.fold(event.getSystem()), EVENTS, event);
    }

    void telemetry(TableEvent event) {
        write(Topic.TABLE_TELEMETRY, Names.fold(event.getSystem()), TABLE_EVENTS, event);
    }

    void status(TableStatus status) {
        write(Topic.TABLE_STATUS, Names.tableKey(status), TABLE_STATUSES, status);
    }

    void status(SpaceStatus status) {
        write(Topic.STATUS, Names.spaceKey(status), STATUSES, status);
    }

    void tombstone(SpaceStatus last) {
        write(Topic.STATUS, Names.spaceKey(last), null);
        write(Topic.PICTURES, Names.spaceKey(last), null);
    }

    void picture(SpaceStatus space, SpacePicture picture) {
        write(Topic.PICTURES, Names.spaceKey(space), PICTURES, picture);
    }

    void feed(FeedStatus feed) {
        write(Topic.FEEDS, Names.systemKey(feed.getSystem()) + feed.getFeed(), FEEDS, feed);
    }

    void tombstone(TableStatus last) {
        write(Topic.TABLE_STATUS, Names.tableKey(last), null);
    }

    void alert(Topic topic, Alert alert) {
        write(topic, alert.getId(), ALERTS, alert);
    }

    void echo(Probe probe) {
        write(Topic.ORDERS, "probe/" + context.taskId().partition(), PROBES, probe);
    }

    void receipt(Receipt receipt) {
        write(
                Topic.ORDERS,
                Topic.RECEIPT_KEY_PREFIX + processor + "/" + context.taskId().partition(),
                RECEIPTS,
                receipt);
    }

    void tickReadings() {
        write(Topic.READINGS, "tick", TICK);
    }

    private void deadLetter(Record<byte[], byte[]> bad, Refusal reason) {
        RecordMetadata origin = context.recordMetadata().orElseThrow();
        context.forward(DeadLetter.of(bad, origin, reason), Flow.sinkName(processor, Topic.DEAD_LETTERS));
        deadLetters.increment();
        if (context.currentSystemTimeMs() >= quietUntil) {
            quietUntil = context.currentSystemTimeMs() + DEAD_LETTER_LOG_PAUSE_MILLIS;
            LOG.warn("A record on {} became a dead letter: {}.", origin.topic(), reason.getMessage());
        }
    }

    private <T extends SpecificRecord> void write(Topic topic, String key, AvroSerde<T> serde, T value) {
        write(topic, key, wire.encode(topic, serde, value));
    }

    private void write(Topic topic, String key, byte @Nullable [] value) {
        context.forward(
                new Record<>(key.getBytes(StandardCharsets.UTF_8), value, context.currentSystemTimeMs()),
                Flow.sinkName(processor, topic));
    }
}
