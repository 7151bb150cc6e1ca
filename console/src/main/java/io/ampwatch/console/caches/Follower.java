package io.ampwatch.console.caches;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.registry.RegistryOutage;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads some topics from their start, whole and for ever, so that any one instance shows everything. */
public final class Follower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration PROBE = Duration.ofSeconds(3);

    /** What is shown may be this far behind before the page says so. */
    private static final Duration CURRENT = Duration.ofSeconds(15);

    private final KafkaConsumer<String, byte[]> consumer;
    private final Map<String, Consumer<ConsumerRecord<String, byte[]>>> handlers = new HashMap<>();
    private final Thread thread;
    private volatile Instant currentAt = Instant.MIN;

    Follower(
            Cluster cluster,
            Map<String, Consumer<ConsumerRecord<String, byte[]>>> topics,
            Consumer<Throwable> onFatal) {
        handlers.putAll(topics);
        consumer = consumer(cluster);
        thread = new Thread(() -> run(onFatal), "console");
        thread.start();
    }

    public static KafkaConsumer<String, byte[]> consumer(Cluster cluster) {
        return new KafkaConsumer<>(cluster.readerProperties(), new StringDeserializer(), new ByteArrayDeserializer());
    }

    boolean hasCaughtUpOnce() {
        return !currentAt.equals(Instant.MIN);
    }

    boolean isCurrent(Instant now) {
        return now.isBefore(currentAt.plus(CURRENT));
    }

    @Override
    public void close() throws InterruptedException {
        consumer.wakeup();
        thread.join(PROBE.toMillis());
    }

    private void run(Consumer<Throwable> onFatal) {
        try {
            while (true) {
                try {
                    catchUp();
                } catch (RetriableException e) {
                    LOG.debug("The console is waiting for Kafka: {}", e.getMessage());
                }
            }
        } catch (WakeupException e) {
            LOG.debug("The console was asked to stop.");
        } catch (RuntimeException | Error e) {
            onFatal.accept(e);
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /** Reads up to where the topics end now, and for a moment at least. */
    private void catchUp() {
        if (consumer.assignment().isEmpty()) {
            assign();
        }
        Instant asked = Instant.now();
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment(), PROBE);
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey(), PROBE) < end.getValue())) {
            poll();
        }
        currentAt = asked;
        while (Instant.now().isBefore(asked.plus(POLL))) {
            poll();
        }
    }

    /** A topic that was just created may not be known yet. */
    private void assign() {
        List<List<PartitionInfo>> topics = handlers.keySet().stream()
                .map(topic -> consumer.partitionsFor(topic, PROBE))
                .toList();
        if (topics.stream().anyMatch(List::isEmpty)) {
            throw new UnknownTopicOrPartitionException();
        }
        consumer.assign(topics.stream()
                .flatMap(List::stream)
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList());
    }

    private void poll() {
        ConsumerRecords<String, byte[]> records = consumer.poll(POLL);
        for (TopicPartition partition : records.partitions()) {
            for (ConsumerRecord<String, byte[]> record : records.records(partition)) {
                if (!handle(record)) {
                    consumer.seek(partition, record.offset());
                    LockSupport.parkNanos(POLL.toNanos());
                    break;
                }
            }
        }
    }

    /** False if it must be read again. */
    private boolean handle(ConsumerRecord<String, byte[]> record) {
        try {
            if (record.key() != null) {
                requireNonNull(handlers.get(record.topic())).accept(record);
            }
            return true;
        } catch (BadRecord e) {
            LOG.debug("Skipped offset {} of {}: {}.", record.offset(), record.topic(), e.getMessage());
            return true;
        } catch (RegistryOutage e) {
            return false;
        }
    }
}
