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
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds each receiver's digest when it is due. */
public final class DigestSchedule {
    private static final Logger LOG = LoggerFactory.getLogger(DigestSchedule.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);

    /** The sink does not hold the wordings of tables, so a digest that waits for its receiver is built anew this often. */
    private static final Duration REBUILD_INTERVAL = Duration.ofMinutes(10);

    private final BiConsumer<List<Topic>, Consumer<Alert>> scan;
    private final DigestSettings settings;
    private final ActiveSilences silences;
    private final Map<String, Instant> lastDueByReceiver = new HashMap<>();
    private final Map<String, Instant> builtAtByReceiver = new HashMap<>();

    public DigestSchedule(WireFormat wire, DigestSettings settings, ActiveSilences silences, List<DigestDone> ledger) {
        this((topics, each) -> scan(wire, topics, each), settings, silences, ledger);
    }

    /** {@code scan} replays topics of alerts from their start. */
    DigestSchedule(
            BiConsumer<List<Topic>, Consumer<Alert>> scan,
            DigestSettings settings,
            ActiveSilences silences,
            List<DigestDone> ledger) {
        this.scan = scan;
        this.settings = settings;
        this.silences = silences;
        ledger.forEach(entry -> lastDueByReceiver.put(entry.getReceiver(), entry.getDueAt()));
    }

    /**
     * A new receiver, and one that takes no digest, gets an empty one, which is written to the ledger but not sent.
     * {@code unsent} tells that the receiver has yet to accept its last digest.
     */
    public Optional<Message> due(Routing routing, boolean unsent, Instant now) {
        String receiver = routing.receiverName();
        Instant due = settings.lastDue(now);
        Instant last = lastDueByReceiver.get(receiver);
        boolean outdated = unsent
                && !now.isBefore(builtAtByReceiver.getOrDefault(receiver, now).plus(REBUILD_INTERVAL));
        if (last != null && !last.isBefore(due) && !outdated) {
            return Optional.empty();
        }
        if (last == null || !routing.takesDigest()) {
            lastDueByReceiver.put(receiver, due);
            return Optional.of(DigestBuilder.build(receiver, due, none -> false, each -> {}, each -> {}));
        }
        Predicate<Alert> wanted = silences.at(now).negate().and(routing::wants);
        try {
            Message digest = DigestBuilder.build(
                    receiver,
                    due,
                    wanted,
                    each -> scan.accept(List.of(Topic.ALERTS, Topic.TABLE_ALERTS), each),
                    each -> scan.accept(List.of(Topic.ALERT_WORDINGS, Topic.TABLE_ALERT_WORDINGS), each));
            lastDueByReceiver.put(receiver, due);
            builtAtByReceiver.put(receiver, now);
            return Optional.of(digest);
        } catch (RetriableException | RegistryOutage e) {
            LOG.debug("The digest has to wait: {}", e.getMessage());
            return Optional.empty();
        }
    }

    private static void scan(WireFormat wire, List<Topic> topics, Consumer<Alert> each) {
        for (Topic topic : topics) {
            try (TopicReader reader = new TopicReader(wire.cluster(), topic)) {
                reader.readToEnd(TopicReader.decoding(wire, ALERTS, each));
            }
        }
    }
}
