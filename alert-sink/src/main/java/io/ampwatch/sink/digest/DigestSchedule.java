package io.ampwatch.sink.digest;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Mutes;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds each receiver's digest when it is due. What a silence kept out of it follows in a digest of their
 * own when that silence ends. Otherwise a daily maintenance window would hide it for good.
 */
public final class DigestSchedule {
    private static final Logger LOG = LoggerFactory.getLogger(DigestSchedule.class);

    /** The sink does not hold the wordings of tables, so a digest that waits for its receiver is built anew this often. */
    private static final Duration REBUILD_INTERVAL = Duration.ofMinutes(10);

    /**
     * A digest as it was first built.
     *
     * @param scope the alerts that it is about, before routes and silences
     */
    private record Edition(String id, Instant at, Predicate<Alert> scope) {}

    private final Supplier<Archive> archives;
    private final DigestSettings settings;
    private final ActiveSilences silences;
    private final Map<String, Edition> latestByReceiver = new HashMap<>();
    private final Map<String, Instant> builtAtByReceiver = new HashMap<>();

    public DigestSchedule(WireFormat wire, DigestSettings settings, ActiveSilences silences, List<DigestDone> ledger) {
        this(() -> new KafkaArchive(wire), settings, silences, ledger);
    }

    DigestSchedule(
            Supplier<Archive> archives, DigestSettings settings, ActiveSilences silences, List<DigestDone> ledger) {
        this.archives = archives;
        this.settings = settings;
        this.silences = silences;
        ledger.forEach(
                entry -> latestByReceiver.put(entry.getReceiver(), new Edition("", entry.getDueAt(), all -> true)));
    }

    /**
     * A new receiver, and one that takes no digest, gets an empty one, which is written to the ledger but not sent.
     * {@code unsent} tells that the receiver has yet to accept its last digest.
     */
    public Optional<Message> due(Routing routing, boolean unsent, Instant now) {
        String receiver = routing.receiverName();
        Edition last = latestByReceiver.get(receiver);
        Optional<Edition> next = next(receiver, last, unsent, now);
        if (next.isEmpty()) {
            return Optional.empty();
        }
        Edition edition = next.get();
        try {
            Message digest = last == null || !routing.takesDigest()
                    ? Message.of(edition.id(), Occasion.DIGEST, List.of(), 0, edition.at())
                    : build(edition, routing, now);
            latestByReceiver.put(receiver, edition);
            builtAtByReceiver.put(receiver, now);
            return Optional.of(digest);
        } catch (RetriableException | RegistryOutage e) {
            LOG.debug("The digest has to wait: {}", e.getMessage());
            return Optional.empty();
        }
    }

    /** The night reaches back to when the digest before it was due. */
    private Message build(Edition edition, Routing routing, Instant now) {
        Archive archive = archives.get();
        Predicate<Alert> open = edition.scope().and(silences.at(now).negate());
        Instant from = settings.lastDue(settings.lastDue(edition.at()).minusMillis(1));
        return DigestBuilder.build(
                        edition.id(),
                        edition.at(),
                        open.and(routing::wants),
                        each -> archive.alerts(List.of(Topic.ALERTS, Topic.TABLE_ALERTS), each),
                        each -> archive.alerts(List.of(Topic.ALERT_WORDINGS, Topic.TABLE_ALERT_WORDINGS), each))
                .with(new NightReader(archive, from)
                        .read(open.and(routing::wantsInDigest), ZoneId.of(settings.timeZone())));
    }

    private Optional<Edition> next(String receiver, @Nullable Edition last, boolean unsent, Instant now) {
        Instant due = settings.lastDue(now);
        // A digest that is dated more than a day ahead was made by a wrong clock, and must not keep the next ones back.
        if (last == null || last.at().isBefore(due) || last.at().isAfter(now.plus(Duration.ofDays(1)))) {
            return Optional.of(new Edition(Names.id(receiver, "digest", due.toString()), now, all -> true));
        }
        Instant builtAt = builtAtByReceiver.getOrDefault(receiver, Instant.EPOCH);
        if (Duration.between(builtAt, now).abs().compareTo(REBUILD_INTERVAL) < 0) {
            return Optional.empty();
        }
        if (unsent) {
            return Optional.of(last);
        }
        Mutes ended = silences.endedSince(last.at(), now);
        String id = Names.id(receiver, "digest after", String.valueOf(last.at().toEpochMilli()));
        return ended.isEmpty() ? Optional.empty() : Optional.of(new Edition(id, now, ended));
    }
}
