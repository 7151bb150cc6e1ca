package io.ampwatch.streams;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.InputLost;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * The consumer of an application's inputs. It reports input that Kafka dropped unread, before Streams moves on to what
 * is left. Only a position before the start of the log shows that. A hole in the offsets does not, since transactions
 * leave those too.
 */
class GapFindingConsumer extends KafkaConsumer<byte[], byte[]> {
    private final BiConsumer<String, InputLost> onGap;
    private final Map<TopicPartition, Long> lastArrival = new HashMap<>();

    /** A gap is handed on with its topic's name. If that throws, the position stays, and the gap is found again. */
    GapFindingConsumer(Map<String, Object> config, BiConsumer<String, InputLost> onGap) {
        super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        this.onGap = onGap;
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        try {
            ConsumerRecords<byte[], byte[]> records = super.poll(timeout);
            for (TopicPartition partition : records.partitions()) {
                List<ConsumerRecord<byte[], byte[]>> read = records.records(partition);
                lastArrival.put(partition, read.get(read.size() - 1).timestamp());
            }
            return records;
        } catch (LogTruncationException e) {
            // The log has lost its tail. Streams would read it all again, and not just what has been written since.
            e.divergentOffsets().forEach(this::seek);
            if (e.divergentOffsets().isEmpty()) {
                throw e;
            }
            return ConsumerRecords.empty();
        } catch (InvalidOffsetException e) {
            Map<TopicPartition, Long> positions =
                    e instanceof OffsetOutOfRangeException outside ? outside.offsetOutOfRangePartitions() : Map.of();
            beginningOffsets(e.partitions())
                    .forEach((partition, start) -> report(partition, positions.get(partition), start));
            throw e;
        }
    }

    /** Without a position, the group is new, or was away for so long that Kafka has forgotten it. */
    private void report(TopicPartition partition, @Nullable Long position, long start) {
        if (requireNonNullElse(position, 0L) < start) {
            OffsetAndTimestamp first = offsetsForTimes(Map.of(partition, 0L)).get(partition);
            Long last = lastArrival.get(partition);
            onGap.accept(
                    partition.topic(),
                    new InputLost(
                            partition.partition(),
                            position,
                            start,
                            last == null ? null : Instant.ofEpochMilli(last),
                            first == null ? null : Instant.ofEpochMilli(first.timestamp())));
        }
    }
}
