package io.ampwatch.transport.kafka;

import io.ampwatch.transport.threads.Worker;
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
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job on one instance at a time. That instance, the leader, is the member of a consumer group that is given the
 * only partition of the alerts topic. No record is read here.
 *
 * <p>A leader that is cut off from Kafka cannot learn that another has taken over. So it holds a lease, which runs out
 * when the group's coordinator has not answered for as long as the group waits for a member.
 */
public final class LeaderLease implements AutoCloseable {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(10);

    /** What the job does during a rebalance, which mostly ends with the same leader. */
    public enum OnRebalance {
        KEEP_RUNNING,
        RESTART
    }

    /** A job that was started. */
    public interface Running {
        void stop() throws InterruptedException;
    }

    /**
     * What the leader runs.
     *
     * @param group the name of the consumer group, without the cluster's prefix
     * @param start is given a test of whether the lease still holds, since a job is not stopped when it runs out
     * @param onExpiry is called each time that the lease runs out
     */
    public record Job(
            String group, OnRebalance onRebalance, Function<BooleanSupplier, Running> start, Runnable onExpiry) {}

    private final Job job;
    private final TopicPartition partition;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Duration length;
    private final Worker worker;
    private volatile long renewedAtNanos;
    private volatile boolean standingBy;
    private boolean expired;
    private @Nullable Running running;

    public LeaderLease(Cluster cluster, String instanceId, Job job, Consumer<Throwable> onFatal) {
        this.job = job;
        partition = new TopicPartition(cluster.name(Topic.ALERTS), 0);
        Map<String, Object> member = cluster.memberProperties(job.group(), instanceId);
        consumer = new KafkaConsumer<>(member, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        String sessionMillis = String.valueOf(member.get(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG));
        length = Duration.ofMillis(Long.parseLong(sessionMillis.strip()));
        worker = new Worker(job.group() + "-lease", this::run, onFatal);
    }

    /** Whether this instance has joined the group, and another one leads. */
    public boolean isStandingBy() {
        return standingBy;
    }

    @Override
    public void close() throws InterruptedException {
        worker.stop();
        consumer.wakeup();
        worker.join(CLOSE_TIMEOUT);
    }

    private void run(BooleanSupplier open) {
        try {
            consumer.subscribe(List.of(partition.topic()), new Rebalances());
            while (open.getAsBoolean()) {
                long askedAt = System.nanoTime();
                boolean answered = running != null && coordinatorAnswers();
                // The poll comes before the renewal, so that an instance that was dropped meanwhile learns of it first.
                consumer.poll(POLL);
                if (answered) {
                    renewedAtNanos = Math.max(renewedAtNanos, askedAt);
                }
                reportExpiry();
            }
        } finally {
            stopJob();
            consumer.close(CloseOptions.timeout(POLL));
        }
    }

    /** The consumer does not say whether its heartbeats arrive, so this asks the coordinator for an offset. */
    private boolean coordinatorAnswers() {
        try {
            consumer.committed(Set.of(partition), length.dividedBy(3));
            return true;
        } catch (TimeoutException e) {
            return false;
        }
    }

    private boolean isHeld() {
        return System.nanoTime() - renewedAtNanos < length.toNanos();
    }

    private void reportExpiry() {
        boolean before = expired;
        expired = running != null && !isHeld();
        if (expired && !before) {
            job.onExpiry().run();
        }
    }

    private void stopJob() {
        try {
            if (running != null) {
                running.stop();
                running = null;
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private final class Rebalances implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            consumer.pause(partitions);
            renewedAtNanos = System.nanoTime();
            standingBy = consumer.assignment().isEmpty();
            if (standingBy) {
                stopJob();
            } else if (running == null) {
                running = job.start().apply(LeaderLease.this::isHeld);
            }
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            if (job.onRebalance() == OnRebalance.RESTART) {
                stopJob();
            }
        }

        /** The group has dropped this instance, so another may be leading already. */
        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            stopJob();
        }
    }
}
