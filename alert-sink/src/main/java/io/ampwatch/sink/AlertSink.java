package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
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
 * Follows the alerts topic and hands it to a {@link Term}. The instance that the consumer group
 * gives the topic's one partition is active. It starts each term from Kafka alone, so it keeps no offsets or files.
 */
public final class AlertSink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertSink.class);
    static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

    /** What outlasts a term. */
    record Parts(
            WireFormat wire,
            SinkSettings settings,
            Map<ReceiverSettings, Receiver> receivers,
            KafkaLedger ledger,
            MeterRegistry meters,
            Consumer<Throwable> onFatal) {}

    private final Parts parts;
    private final TopicPartition partition;
    private final KafkaConsumer<String, byte[]> consumer;
    private final Thread thread = new Thread(this::run, "alert-sink");
    private volatile boolean ready;
    private int rebalances;

    public AlertSink(
            WireFormat wire,
            String instanceId,
            SinkSettings settings,
            MeterRegistry meters,
            Consumer<Throwable> onFatal) {
        Cluster cluster = wire.cluster();
        Map<ReceiverSettings, Receiver> receivers = new HashMap<>();
        settings.receivers().forEach(receiver -> receivers.put(receiver, receiver.open(settings.links())));
        parts = new Parts(wire, settings, receivers, new KafkaLedger(cluster), meters, onFatal);
        partition = Compacted.partition(cluster, Topic.ALERTS);
        consumer = new KafkaConsumer<>(
                cluster.memberProperties("sink", instanceId), new StringDeserializer(), new ByteArrayDeserializer());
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
        try {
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
            parts.onFatal().accept(e);
        } finally {
            parts.ledger().close();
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
        int number = rebalances;
        Cluster cluster = parts.wire().cluster();
        try (KafkaConsumer<String, byte[]> orders = Compacted.open(cluster, Topic.SINK_ORDERS)) {
            List<Alert> alerts = Compacted.readToEnd(consumer, partition, parts.wire(), ALERTS);
            Term.Start start = new Term.Start(
                    Compacted.read(cluster, Topic.DELIVERIES, KafkaLedger.ENTRIES),
                    Compacted.readToEnd(
                            orders,
                            Compacted.partition(cluster, Topic.SINK_ORDERS),
                            parts.wire(),
                            SinkCommands.RECORDS),
                    alerts);
            if (number == rebalances) {
                deliver(start, orders, number);
            }
        }
    }

    private void deliver(Term.Start start, KafkaConsumer<String, byte[]> orders, int number)
            throws InterruptedException {
        try (Term term = new Term(parts, start)) {
            ready = true;
            while (number == rebalances) {
                List<Alert> alerts = poll(consumer, POLL, ALERTS);
                poll(orders, Duration.ZERO, SinkCommands.RECORDS).forEach(term::obey);
                term.take(alerts);
            }
        }
    }

    private <T extends SpecificRecord> List<T> poll(
            KafkaConsumer<String, byte[]> from, Duration wait, AvroSerde<T> serde) {
        List<T> values = new ArrayList<>();
        from.poll(wait)
                .forEach(record -> Compacted.decode(record, parts.wire(), serde).ifPresent(values::add));
        return values;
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
