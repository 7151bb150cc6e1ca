package io.ampwatch.streams.audit;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.TailLost;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import io.ampwatch.transport.threads.Worker;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compares the alerts topic with this instance's stores again and again, on a thread of its own. It only names suspects.
 * The stage that judges a subject looks at its state once more, and writes in its own transaction. So a suspect of another
 * instance, or one that a moment's lag has made, leads to nothing.
 */
public final class AlertAudit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AlertAudit.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);

    /** An audit reads every space, as a scrape does. */
    private static final Duration PERIOD = Duration.ofSeconds(20);

    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

    private final WireFormat wire;
    private final Consumer<OpenAlerts> readStores;
    private final Discrepancies found;
    private final Worker worker;
    private OpenAlerts published = new OpenAlerts();

    public AlertAudit(
            WireFormat wire, Consumer<OpenAlerts> readStores, Discrepancies found, Consumer<Throwable> onFatal) {
        this.wire = wire;
        this.readStores = readStores;
        this.found = found;
        worker = new Worker("alert-audit", this::run, onFatal);
    }

    @Override
    public void close() throws InterruptedException {
        worker.interrupt();
        worker.join();
    }

    private void run(BooleanSupplier running) throws InterruptedException {
        try (TopicReader topic = new TopicReader(wire.cluster(), Topic.ALERTS)) {
            while (running.getAsBoolean()) {
                Thread.sleep((audit(topic) ? PERIOD : RETRY_PAUSE).toMillis());
            }
        }
    }

    /** Returns false if a side cannot be read. An alert that changes while the stores are read waits for the next audit. */
    private boolean audit(TopicReader topic) {
        found.beginAudit();
        try {
            topic.readToEnd(TopicReader.decoding(wire, ALERTS, published::put));
            OpenAlerts stored = new OpenAlerts();
            readStores.accept(stored);
            Set<String> changed = new HashSet<>();
            topic.readToEnd(TopicReader.decoding(wire, ALERTS, alert -> {
                published.put(alert);
                changed.add(alert.getId());
            }));
            found.setFiringIds(published.ids());
            return found.replaceAll(stored.compareWith(published, id -> !changed.contains(id)));
        } catch (TailLost e) {
            published = new OpenAlerts();
            return false;
        } catch (RetriableException | InvalidStateStoreException | RegistryOutage e) {
            LOG.debug("The audit of the alerts waits: {}", e.getMessage());
            return false;
        }
    }
}
