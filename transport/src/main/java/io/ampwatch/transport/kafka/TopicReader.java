package io.ampwatch.transport.kafka;

import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.registry.RegistryOutage;
import io.ampwatch.transport.threads.Stopwatch;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads all partitions of some topics from their start, in no consumer group. Only {@link #wakeup} is thread-safe.
 *
 * <ul>
 *   <li>It sees committed records only. Reading to the end waits for the transactions that are open at the time.
 *   <li>A call throws a {@code RetriableException} if Kafka does not answer, or does not know a topic yet.
 *   <li>If Kafka has lost records that were already read, a call throws a {@link TailLost}, and the next starts over.
 *   <li>If a handler meets a {@link RegistryOutage}, the call throws it, and the next call reads that record again.
 *   <li>A partition that is added after the first call is not read.
 * </ul>
 */
public final class TopicReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TopicReader.class);
    private static final Duration POLL = Duration.ofMillis(100);

    /** Longer than Kafka takes to abort the transaction of a producer that has died. */
    private static final Duration LONGEST_STALL = Duration.ofSeconds(30);

    private final List<String> topics;
    private final KafkaConsumer<String, byte[]> consumer;

    /** Only a consumer that would read open transactions is told where a topic really ends. */
    private final KafkaConsumer<String, byte[]> ends;

    public TopicReader(Cluster cluster, Topic topic) {
        this(List.of(cluster.name(topic)), cluster.readerProperties());
    }

    public TopicReader(List<String> topics, Map<String, Object> properties) {
        this.topics = topics;
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        consumer = new KafkaConsumer<>(properties, new StringDeserializer(), new ByteArrayDeserializer());
        ends = new KafkaConsumer<>(uncommitted(properties), new StringDeserializer(), new ByteArrayDeserializer());
    }

    /** For a reader that waits for new records as long as the service runs. */
    public static TopicReader following(Cluster cluster, Topic topic) {
        return new TopicReader(List.of(cluster.name(topic)), cluster.followerProperties());
    }

    /** The same for records that are written outside transactions, and must not wait behind someone else's. */
    public static TopicReader ignoringTransactions(Cluster cluster, Topic topic) {
        return new TopicReader(List.of(cluster.name(topic)), uncommitted(cluster.followerProperties()));
    }

    /** A handler that decodes values. It skips tombstones, and logs and skips a bad record so that the rest is read. */
    public static <T extends SpecificRecord> Consumer<ConsumerRecord<String, byte[]>> decoding(
            WireFormat wire, AvroSerde<T> serde, Consumer<T> each) {
        return record -> {
            try {
                if (record.value() != null) {
                    each.accept(wire.decode(serde, record));
                }
            } catch (BadRecord e) {
                LOG.warn("Skipped offset {} of {}: {}.", record.offset(), record.topic(), e.getMessage());
            }
        };
    }

    /** Reads to the end, and gives the latest value of each key that no tombstone has deleted. */
    public <T extends SpecificRecord> List<T> readLatest(WireFormat wire, AvroSerde<T> serde, SkippedRecords skipped) {
        Map<String, T> latest = new LinkedHashMap<>();
        readToEnd(skipped.around(record -> {
            if (record.value() == null) {
                latest.remove(record.key());
            } else {
                latest.put(record.key(), wire.decode(serde, record));
            }
        }));
        return List.copyOf(latest.values());
    }

    /** Reads at least as far as the topics reach now. A later call goes on from there. */
    public void readToEnd(Consumer<ConsumerRecord<String, byte[]>> handler) {
        readToEnd(handler, () -> false);
    }

    /** The same, but it stops early once it has read enough. */
    public void readToEnd(Consumer<ConsumerRecord<String, byte[]>> handler, BooleanSupplier enough) {
        Map<TopicPartition, Long> end = ends.endOffsets(partitions());
        Stopwatch sinceProgress = new Stopwatch();
        for (long left = offsetsUntil(end); left > 0 && !enough.getAsBoolean(); ) {
            poll(POLL, handler);
            long before = left;
            left = offsetsUntil(end);
            if (left < before) {
                sinceProgress = new Stopwatch();
            } else if (sinceProgress.hasRun(LONGEST_STALL)) {
                throw new TimeoutException("the end of " + String.join(", ", topics) + " cannot be reached");
            }
        }
    }

    /** Goes on from these offsets. One of a partition that does not exist is passed over. */
    public void startAt(Map<TopicPartition, Long> offsets) {
        for (TopicPartition partition : partitions()) {
            Optional.ofNullable(offsets.get(partition)).ifPresent(offset -> consumer.seek(partition, offset));
        }
    }

    /** Leaves out all that has been written so far. */
    public void skipToEnd() {
        consumer.endOffsets(partitions()).forEach(consumer::seek);
    }

    /** One record of the first topic. Empty if compaction has removed it. Throws if nothing comes in time. */
    public Optional<ConsumerRecord<String, byte[]>> readAt(int partition, long offset, Duration timeout) {
        TopicPartition only = new TopicPartition(topics.get(0), partition);
        consumer.assign(List.of(only));
        consumer.seek(only, offset);
        List<ConsumerRecord<String, byte[]>> found =
                watchingTail(() -> consumer.poll(timeout)).records(only);
        if (found.isEmpty()) {
            throw new TimeoutException("offset " + offset + " of " + only + " did not come in time");
        }
        return Optional.of(found.get(0)).filter(record -> record.offset() == offset);
    }

    /** Hands over the next batch of records, if one comes in time. */
    public void poll(Duration timeout, Consumer<ConsumerRecord<String, byte[]>> handler) {
        partitions();
        ConsumerRecords<String, byte[]> batch = watchingTail(() -> consumer.poll(timeout));
        RegistryOutage outage = null;
        for (TopicPartition partition : batch.partitions()) {
            for (ConsumerRecord<String, byte[]> record : batch.records(partition)) {
                try {
                    handler.accept(record);
                } catch (RegistryOutage e) {
                    consumer.seek(partition, record.offset());
                    outage = e;
                    break;
                }
            }
        }
        if (outage != null) {
            throw outage;
        }
    }

    /** Makes the present or the next call throw a {@code WakeupException}. */
    void wakeup() {
        consumer.wakeup();
        ends.wakeup();
    }

    @Override
    public void close() {
        try {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        } finally {
            ends.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private long offsetsUntil(Map<TopicPartition, Long> end) {
        return watchingTail(() -> end.entrySet().stream()
                .mapToLong(last -> Math.max(0, last.getValue() - consumer.position(last.getKey())))
                .sum());
    }

    private <T> T watchingTail(Supplier<T> call) {
        try {
            return call.get();
        } catch (OffsetOutOfRangeException e) {
            consumer.seekToBeginning(e.partitions());
            throw new TailLost(e.partitions());
        }
    }

    private static Map<String, Object> uncommitted(Map<String, Object> properties) {
        Map<String, Object> changed = new HashMap<>(properties);
        changed.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
        return changed;
    }

    /** The first call looks the partitions up and assigns them. */
    private Set<TopicPartition> partitions() {
        if (consumer.assignment().isEmpty()) {
            consumer.assign(topics.stream().flatMap(this::partitionsOf).toList());
            consumer.seekToBeginning(consumer.assignment());
        }
        return consumer.assignment();
    }

    private Stream<TopicPartition> partitionsOf(String topic) {
        List<PartitionInfo> partitions = consumer.partitionsFor(topic);
        if (partitions.isEmpty()) {
            throw new UnknownTopicOrPartitionException("the topic " + topic + " is not known yet");
        }
        return partitions.stream().map(info -> new TopicPartition(topic, info.partition()));
    }
}
