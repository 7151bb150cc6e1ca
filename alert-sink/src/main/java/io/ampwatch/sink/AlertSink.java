package io.ampwatch.sink;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Delivery;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the alerts topic and hands it to a {@link Courier} for each receiver. The instance that the consumer group
 * gives the topic's one partition is active. It starts each term from Kafka alone, so it keeps no offsets or files.
 */
public final class AlertSink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertSink.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final Duration POLL = Duration.ofMillis(200);

    private final List<ReceiverSettings> receivers;
    private final Consumer<Throwable> onFatal;
    private final TopicPartition partition;
    private final KafkaConsumer<String, byte[]> consumer;
    private final KafkaLedger ledger;
    private final Thread thread = new Thread(this::run, "alert-sink");
    private volatile boolean ready;
    private int rebalances;

    /** The instance id is the same after a restart, so that the group does not wait for its former self. */
    public AlertSink(
            Cluster cluster, String instanceId, List<ReceiverSettings> receivers, Consumer<Throwable> onFatal) {
        this.receivers = receivers;
        this.onFatal = onFatal;
        partition = new TopicPartition(cluster.name(Topic.ALERTS), 0);
        Map<String, Object> config = cluster.readerProperties();
        config.put(ConsumerConfig.GROUP_ID_CONFIG, cluster.group("sink"));
        config.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instanceId);
        config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
        ledger = new KafkaLedger(cluster);
        thread.start();
    }

    /** True when it is delivering, or standing by. */
    public boolean isReady() {
        return ready;
    }

    @Override
    public void close() throws InterruptedException {
        consumer.wakeup();
        thread.join(Duration.ofSeconds(10).toMillis());
    }

    private void run() {
        try (ledger) {
            consumer.subscribe(List.of(partition.topic()), new Rebalances());
            while (true) {
                try {
                    standBy();
                    serve();
                } catch (RetriableException e) {
                    LOG.warn("The alert sink is waiting for Kafka: {}", e.getMessage());
                }
            }
        } catch (WakeupException e) {
            LOG.debug("The alert sink was asked to stop.");
        } catch (InterruptedException | RuntimeException | Error e) {
            onFatal.accept(e);
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(1)));
        }
    }

    private void standBy() {
        while (consumer.assignment().isEmpty()) {
            consumer.poll(POLL);
        }
    }

    /** Delivers until the next rebalance, after which another instance may have written to the ledger. */
    private void serve() throws InterruptedException {
        int term = rebalances;
        List<Delivery> entries = ledger.entries();
        List<Alert> news = Compacted.readToEnd(consumer, partition, ALERTS);
        List<Courier> couriers = receivers.stream()
                .map(receiver -> new Courier(
                        receiver.name(),
                        new Reconciler(receiver.name(), receiver.open(), ledger, entries, InstantSource.system()),
                        onFatal))
                .toList();
        try {
            ready = true;
            while (term == rebalances) {
                for (Courier courier : couriers) {
                    courier.take(news);
                }
                news = poll();
            }
        } finally {
            Courier.stop(couriers);
        }
    }

    private List<Alert> poll() {
        List<Alert> alerts = new ArrayList<>();
        consumer.poll(POLL).forEach(record -> Compacted.decode(record, ALERTS).ifPresent(alerts::add));
        return alerts;
    }

    private final class Rebalances implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            rebalances++;
            ready = false;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            ready = partitions.isEmpty();
        }
    }
}
