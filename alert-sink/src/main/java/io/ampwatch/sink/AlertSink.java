package io.ampwatch.sink;

import io.ampwatch.sink.ledger.KafkaLedger;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.wordings.KafkaWordings;
import io.ampwatch.transport.kafka.LeaderLease;
import io.ampwatch.transport.kafka.SkippedRecords;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import io.ampwatch.transport.threads.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the alerts topic while this instance leads, and hands it to a {@link LeaderSession}. Another instance may have
 * written to the ledger during a rebalance, so each session starts from Kafka alone. The sink keeps no offsets or files.
 */
public final class AlertSink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertSink.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

    private final LeaderSession.Context context;
    private final WireFormat wire;
    private final KafkaWordings wordings;
    private final LeaderLease lease;
    private volatile @Nullable LeaderSession session;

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
        context = new LeaderSession.Context(wire, settings, receivers, wordings, meters, onFatal);
        LeaderLease.Job job = new LeaderLease.Job("sink", LeaderLease.OnRebalance.RESTART, this::start, () -> {});
        lease = new LeaderLease(wire.cluster(), instanceId, job, onFatal);
    }

    /** True when it is delivering, or standing by. */
    public boolean isReady() {
        return session != null || lease.isStandingBy();
    }

    /** Why a page would not get through. Only the leader can tell. */
    public List<String> faults() {
        return Optional.ofNullable(session).map(LeaderSession::faults).orElse(List.of());
    }

    @Override
    public void close() throws InterruptedException {
        lease.close();
        wordings.close();
    }

    private LeaderLease.Running start(BooleanSupplier leased) {
        Worker worker = new Worker("alert-sink", leading -> lead(leading, leased), context.onFatal());
        return () -> {
            worker.interrupt();
            worker.join();
        };
    }

    private void lead(BooleanSupplier leading, BooleanSupplier leased) throws InterruptedException {
        while (leading.getAsBoolean()) {
            // The ledger is opened before it is read, so that no earlier leader writes to it afterwards.
            try (KafkaLedger ledger = new KafkaLedger(wire.cluster(), leased, context.onFatal());
                    TopicReader alerts = TopicReader.following(wire.cluster(), Topic.ALERTS);
                    TopicReader commands = TopicReader.ignoringTransactions(wire.cluster(), Topic.SINK_ORDERS)) {
                AlertRecords current = new AlertRecords(wire);
                alerts.readToEnd(current);
                LeaderSession.Snapshot snapshot = new LeaderSession.Snapshot(
                        current,
                        KafkaLedger.read(wire.cluster()),
                        commands.readLatest(wire, SinkCommands.RECORDS, new SkippedRecords()));
                follow(new LeaderSession(context, ledger, leased, snapshot), alerts, commands, leading);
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

    private void follow(LeaderSession started, TopicReader alerts, TopicReader commands, BooleanSupplier leading)
            throws InterruptedException {
        session = started;
        try {
            while (leading.getAsBoolean()) {
                AlertRecords changed = new AlertRecords(wire);
                alerts.poll(POLL, changed);
                // Commands are applied first, so that a new silence holds for the alerts that came with it.
                commands.poll(Duration.ZERO, TopicReader.decoding(wire, SinkCommands.RECORDS, started::apply));
                started.update(changed);
            }
        } finally {
            session = null;
            // The interrupt that has ended the session must not cut short the messages that are on their way.
            Thread.interrupted();
            started.stop();
        }
    }
}
