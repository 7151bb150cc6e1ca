package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes each receiver's digest when it is due. A new receiver's first is the next one. */
final class Digests {
    private static final Logger LOG = LoggerFactory.getLogger(Digests.class);

    private final WireFormat wire;
    private final SinkSettings settings;
    private final ActiveSilences mutes;
    private final Map<String, Instant> done = new HashMap<>();

    Digests(WireFormat wire, SinkSettings settings, ActiveSilences mutes, List<DigestDone> ledger) {
        this.wire = wire;
        this.settings = settings;
        this.mutes = mutes;
        ledger.forEach(entry -> done.put(entry.getReceiver(), entry.getDueAt()));
    }

    void handOver(Instant now, BiConsumer<ReceiverSettings, Message> out) {
        Instant due = settings.digest().lastDue(now);
        for (ReceiverSettings receiver : settings.receivers()) {
            Instant last = done.get(receiver.name());
            if (last != null && !last.isBefore(due)) {
                continue;
            }
            Routing routing = settings.routing(receiver);
            Predicate<Alert> wanted = mutes.at(now).negate().and(routing::wants);
            try {
                out.accept(
                        receiver,
                        Findings.digest(
                                receiver.name(),
                                due,
                                wanted,
                                last != null && routing.takesDigest() ? this::scan : each -> {}));
                done.put(receiver.name(), due);
            } catch (RetriableException | RegistryOutage e) {
                LOG.debug("The digest has to wait: {}", e.getMessage());
            }
        }
    }

    private void scan(Consumer<Alert> each) {
        for (Topic topic : List.of(Topic.ALERTS, Topic.TABLE_ALERTS)) {
            try (KafkaConsumer<String, byte[]> consumer = Compacted.open(wire.cluster(), topic)) {
                Compacted.scan(
                        consumer,
                        Compacted.partition(wire.cluster(), topic),
                        record ->
                                Compacted.decode(record, wire, AlertSink.ALERTS).ifPresent(each));
            }
        }
    }
}
