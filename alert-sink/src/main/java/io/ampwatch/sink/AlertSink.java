package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.sink.ledger.KafkaLedger;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.wordings.KafkaWordings;
import io.ampwatch.transport.kafka.LeaderLease;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import io.ampwatch.transport.threads.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the alerts topic while this instance leads, and hands it to a {@link LeaderSession}. Another instance may have
 * written to the ledger during a rebalance, so each session starts from Kafka alone. The sink keeps no offsets or files.
 */
public final class AlertSink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertSink.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

    private final LeaderSession.Context context;
    private final WireFormat wire;
    private final KafkaWordings wordings;
    private final LeaderLease lease;
    private volatile boolean delivering;

    public AlertSink(
            WireFormat wire,
            String instanceId,
            SinkSettings settings,
            MeterRegistry meters,
            Consumer<Throwable> onFatal) {
        this.wire = wire;
        Map<String, Receiver> receivers = new HashMap<>();
        settings.receivers().forEach(receiver -> receivers.put(receiver.name(), receiver.open(settings.links())));
        // An instance that stands by follows the wordings too, so that it has them when it takes over.
        wordings = new KafkaWordings(wire, onFatal);
        context = new LeaderSession.Context(
                wire, settings, receivers, new KafkaLedger(wire.cluster()), wordings, meters, onFatal);
        LeaderLease.Job job = new LeaderLease.Job("sink", LeaderLease.OnRebalance.RESTART, held -> start(), () -> {});
        lease = new LeaderLease(wire.cluster(), instanceId, job, onFatal);
    }

    /** True when it is delivering, or standing by. */
    public boolean isReady() {
        return delivering || lease.isStandingBy();
    }

    @Override
    public void close() throws InterruptedException {
        lease.close();
        wordings.close();
        context.ledger().close();
    }

    private LeaderLease.Running start() {
        Worker worker = new Worker("alert-sink", this::lead, context.onFatal());
        return () -> {
            worker.stop();
            worker.join();
        };
    }

    private void lead(BooleanSupplier leading) throws InterruptedException {
        while (leading.getAsBoolean()) {
            try (TopicReader alerts = new TopicReader(wire.cluster(), Topic.ALERTS);
                    TopicReader commands = new TopicReader(wire.cluster(), Topic.SINK_ORDERS)) {
                runSession(alerts, commands, leading);
            } catch (RetriableException e) {
                LOG.warn("The alert sink is waiting for Kafka: {}", e.getMessage());
                Thread.sleep(POLL.toMillis());
            } catch (RegistryOutage e) {
                LOG.warn("Delivery has paused, and loses nothing: {}.", e.getMessage());
                while (leading.getAsBoolean() && !e.hasPassed()) {
                    Thread.sleep(OUTAGE_PAUSE.toMillis());
                }
            }
        }
    }

    private void runSession(TopicReader alerts, TopicReader commands, BooleanSupplier leading)
            throws InterruptedException {
        LeaderSession.Snapshot snapshot = new LeaderSession.Snapshot(
                alerts.readLatest(wire, ALERTS),
                KafkaLedger.read(wire.cluster()),
                commands.readLatest(wire, SinkCommands.RECORDS));
        if (!leading.getAsBoolean()) {
            return;
        }
        LeaderSession session = new LeaderSession(context, snapshot);
        try {
            delivering = true;
            while (leading.getAsBoolean()) {
                List<Alert> changed = new ArrayList<>();
                alerts.poll(POLL, TopicReader.decoding(wire, ALERTS, changed::add));
                // Commands are applied first, so that a new silence holds for the alerts that came with it.
                commands.poll(Duration.ZERO, TopicReader.decoding(wire, SinkCommands.RECORDS, session::apply));
                session.update(changed);
            }
        } finally {
            delivering = false;
            session.stop();
        }
    }
}
