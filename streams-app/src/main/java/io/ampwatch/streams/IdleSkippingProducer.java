package io.ampwatch.streams;

import static java.util.Objects.requireNonNullElseGet;

import io.ampwatch.transport.threads.Stopwatch;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A producer that commits nothing while nothing happens. Streams commits after every timer that fires, and an idle service
 * would spend most of its CPU on those empty transactions. A transaction without records or offsets never reaches a broker.
 */
final class IdleSkippingProducer extends SelfFencingProducer {
    /** Kafka forgets a producer that has been silent for days. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);

    private final Map<TopicPartition, OffsetAndMetadata> lastOffsets = new HashMap<>();

    /** Null once there is something to commit, and before the first commit. */
    private @Nullable Stopwatch idle;

    IdleSkippingProducer(Map<String, Object> config) {
        super(config);
    }

    @Override
    public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
        idle = null;
        return super.send(record, callback);
    }

    @Override
    public void sendOffsetsToTransaction(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
        if (idle == null
                || idle.hasRun(LONGEST_SILENCE)
                || !lastOffsets.entrySet().containsAll(offsets.entrySet())) {
            idle = null;
            super.sendOffsetsToTransaction(offsets, group);
            lastOffsets.putAll(offsets);
        }
    }

    @Override
    public void commitTransaction() {
        super.commitTransaction();
        idle = requireNonNullElseGet(idle, Stopwatch::new);
    }

    @Override
    public void abortTransaction() {
        lastOffsets.clear();
        super.abortTransaction();
    }
}
