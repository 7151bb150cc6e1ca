package io.ampwatch.sink.digest;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds each receiver's digest when it is due. */
public final class DigestSchedule {
    private static final Logger LOG = LoggerFactory.getLogger(DigestSchedule.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);

    private final WireFormat wire;
    private final DigestSettings settings;
    private final ActiveSilences silences;
    private final Map<String, Instant> lastDueByReceiver = new HashMap<>();

    public DigestSchedule(WireFormat wire, DigestSettings settings, ActiveSilences silences, List<DigestDone> ledger) {
        this.wire = wire;
        this.settings = settings;
        this.silences = silences;
        ledger.forEach(entry -> lastDueByReceiver.put(entry.getReceiver(), entry.getDueAt()));
    }

    /** A new receiver, and one that takes no digest, gets an empty one, which is written to the ledger but not sent. */
    public Optional<Message> due(Routing routing, Instant now) {
        String receiver = routing.receiverName();
        Instant due = settings.lastDue(now);
        Instant last = lastDueByReceiver.get(receiver);
        if (last != null && !last.isBefore(due)) {
            return Optional.empty();
        }
        Predicate<Alert> wanted = silences.at(now).negate().and(routing::wants);
        try {
            Message digest = DigestBuilder.build(
                    receiver, due, wanted, last != null && routing.takesDigest() ? this::scan : each -> {});
            lastDueByReceiver.put(receiver, due);
            return Optional.of(digest);
        } catch (RetriableException | RegistryOutage e) {
            LOG.debug("The digest has to wait: {}", e.getMessage());
            return Optional.empty();
        }
    }

    private void scan(Consumer<Alert> each) {
        for (Topic topic : List.of(Topic.ALERTS, Topic.TABLE_ALERTS)) {
            try (TopicReader reader = new TopicReader(wire.cluster(), topic)) {
                reader.readToEnd(TopicReader.decoding(wire, ALERTS, each));
            }
        }
    }
}
