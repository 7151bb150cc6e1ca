package io.ampwatch.cli.service;

import io.ampwatch.collector.teradata.Collector;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Runs the collector on one instance at a time: the one that a consumer group gives the alerts topic's only partition. */
final class Election implements AutoCloseable, ConsumerRebalanceListener {
    private static final Duration POLL = Duration.ofSeconds(1);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Supplier<Collector> opener;
    private final Thread thread;
    private @Nullable Collector running;

    Election(Cluster cluster, String name, String instanceId, Supplier<Collector> opener, Consumer<Throwable> onFatal) {
        this.opener = opener;
        consumer = new KafkaConsumer<>(
                cluster.memberProperties(name, instanceId), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        thread = new Thread(() -> run(cluster.name(Topic.ALERTS), onFatal), name + "-election");
        thread.start();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        if (consumer.assignment().isEmpty()) {
            resign();
        } else if (running == null) {
            running = opener.get();
        }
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
                consumer.poll(POLL);
            }
        } catch (WakeupException stopped) {
            resign();
        } catch (RuntimeException | Error e) {
            onFatal.accept(e);
        } finally {
            consumer.close(CloseOptions.timeout(POLL));
        }
    }

    private void resign() {
        if (running != null) {
            running.close();
            running = null;
        }
    }
}
