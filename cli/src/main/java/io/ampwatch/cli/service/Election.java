package io.ampwatch.cli.service;

import io.ampwatch.collector.teradata.Collector;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the collector on one instance at a time: the one that a consumer group gives the alerts topic's only partition.
 * An instance that is cut off from Kafka cannot learn that another has taken over. So it holds a lease, which runs out
 * when the group's coordinator has not answered for as long as the group waits for a member.
 */
final class Election implements AutoCloseable, ConsumerRebalanceListener {
    private static final Logger LOG = LoggerFactory.getLogger(Election.class);
    private static final Duration POLL = Duration.ofSeconds(1);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Function<BooleanSupplier, Collector> opener;
    private final Duration lease;
    private final Thread thread;
    private volatile long renewedAtNanos;
    private boolean reportedCutOff;
    private @Nullable Collector running;

    /** The opener is given a test of whether the lease still holds. */
    Election(
            Cluster cluster,
            String name,
            String instanceId,
            Function<BooleanSupplier, Collector> opener,
            Consumer<Throwable> onFatal) {
        this.opener = opener;
        Map<String, Object> member = cluster.memberProperties(name, instanceId);
        consumer = new KafkaConsumer<>(member, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        lease = Duration.ofMillis(Long.parseLong(String.valueOf(member.get(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG))
                .strip()));
        thread = new Thread(() -> run(cluster.name(Topic.ALERTS), onFatal), name + "-election");
        thread.start();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        renewedAtNanos = System.nanoTime();
        if (consumer.assignment().isEmpty()) {
            resign();
        } else if (running == null) {
            running = opener.apply(this::isLeased);
        }
    }

    /** The group has dropped this instance, so another may be polling already. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        resign();
    }

    /** It runs on through a rebalance, which mostly gives the partition back: its sessions are worth keeping. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}

    @Override
    public void close() throws InterruptedException {
        consumer.wakeup();
        thread.join(Duration.ofSeconds(10).toMillis());
    }

    private void run(String topic, Consumer<Throwable> onFatal) {
        try {
            consumer.subscribe(List.of(topic), this);
            while (true) {
                long askedAt = System.nanoTime();
                boolean answered = running != null && coordinatorAnswers(topic);
                // The poll comes before the renewal, so that an instance that was dropped meanwhile learns of it first.
                consumer.poll(POLL);
                if (answered) {
                    renewedAtNanos = Math.max(renewedAtNanos, askedAt);
                }
                reportCutOff();
            }
        } catch (WakeupException stopped) {
            LOG.debug("The election has ended.");
        } catch (RuntimeException | Error e) {
            onFatal.accept(e);
        } finally {
            resign();
            consumer.close(CloseOptions.timeout(POLL));
        }
    }

    /** The consumer does not say whether its heartbeats arrive, so this asks the coordinator for an offset. */
    private boolean coordinatorAnswers(String topic) {
        try {
            consumer.committed(Set.of(new TopicPartition(topic, 0)), lease.dividedBy(3));
            return true;
        } catch (TimeoutException e) {
            return false;
        }
    }

    private boolean isLeased() {
        return System.nanoTime() - renewedAtNanos < lease.toNanos();
    }

    private void reportCutOff() {
        boolean cutOff = running != null && !isLeased();
        if (cutOff && !reportedCutOff) {
            LOG.warn("Teradata is not polled until Kafka answers again, since another instance may have taken over.");
        }
        reportedCutOff = cutOff;
    }

    private void resign() {
        if (running != null) {
            running.close();
            running = null;
        }
    }
}
