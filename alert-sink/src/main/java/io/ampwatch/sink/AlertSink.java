package io.ampwatch.sink;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.registry.RegistryOutage;
import io.ampwatch.schemas.registry.Wire;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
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
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

    private final Wire wire;
    private final List<ReceiverSettings> receivers;
    private final Consumer<Throwable> onFatal;
    private final TopicPartition partition;
    private final KafkaConsumer<String, byte[]> consumer;
    private final KafkaLedger ledger;
    private final Thread thread = new Thread(this::run, "alert-sink");
    private volatile boolean ready;
    private int rebalances;

    public AlertSink(Wire wire, String instanceId, List<ReceiverSettings> receivers, Consumer<Throwable> onFatal) {
        Cluster cluster = wire.cluster();
        this.wire = wire;
        this.receivers = receivers;
        this.onFatal = onFatal;
        partition = new TopicPartition(cluster.name(Topic.ALERTS), 0);
        consumer = new KafkaConsumer<>(
                cluster.memberProperties("sink", instanceId), new StringDeserializer(), new ByteArrayDeserializer());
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
                } catch (RegistryOutage e) {
                    waitOut(e);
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

    /** What is polled meanwhile is read again, since every term starts from the beginning. */
    private void waitOut(RegistryOutage outage) {
        LOG.warn("Delivery has paused, and loses nothing: {}.", outage.getMessage());
        ready = false;
        while (!outage.hasPassed()) {
            consumer.poll(OUTAGE_PAUSE);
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
        List<Alert> news = Compacted.readToEnd(consumer, partition, wire, ALERTS);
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
        consumer.poll(POLL)
                .forEach(record -> Compacted.decode(record, wire, ALERTS).ifPresent(alerts::add));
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
