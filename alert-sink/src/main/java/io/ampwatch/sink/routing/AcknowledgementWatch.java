package io.ampwatch.sink.routing;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports acknowledgements to the history, and stores the end of one whose alert has got worse. Reminders go on without
 * that record, but it keeps the acknowledgement from coming back when the alert eases again.
 */
public final class AcknowledgementWatch {
    private static final Logger LOG = LoggerFactory.getLogger(AcknowledgementWatch.class);

    /** Where acknowledgements are kept. It throws a {@code KafkaException} if it cannot take one. */
    public interface Store {
        void put(String key, AcknowledgedAlert value) throws InterruptedException;
    }

    private final Store store;
    private final Consumer<Episode> history;

    // Each is keyed by the alert's id.
    private final Map<String, Alert> firing = new HashMap<>();
    private final Map<String, AcknowledgedAlert> open = new HashMap<>();
    private final Map<String, AcknowledgedAlert> unstoredEnds = new ConcurrentHashMap<>();

    public AcknowledgementWatch(Store store, Consumer<Episode> history) {
        this.store = store;
        this.history = history;
    }

    /** Neither kind of {@code hear} waits for Kafka. One thread at a time may call them. */
    public void hear(AcknowledgedAlert given, Instant now) {
        String id = given.getAlert().getId();
        history.accept(EpisodeUpdates.of(given));
        unstoredEnds.remove(id);
        if (Acknowledgements.hasEnded(given)) {
            open.remove(id);
        } else {
            open.put(id, given);
            Optional.ofNullable(firing.get(id)).ifPresent(alert -> endIfWorse(given, alert, now));
        }
    }

    public void hear(Alert alert, Instant now) {
        if (alert.getState() == AlertState.FIRING && EpisodeUpdates.hasEpisode(alert)) {
            firing.put(alert.getId(), alert);
            Optional.ofNullable(open.get(alert.getId())).ifPresent(given -> endIfWorse(given, alert, now));
        } else {
            firing.remove(alert.getId());
        }
    }

    /** Any thread may call this. What Kafka does not take is left for the next call. */
    public void storeEnds() throws InterruptedException {
        try {
            for (AcknowledgedAlert ended : List.copyOf(unstoredEnds.values())) {
                store.put(Acknowledgements.key(ended), ended);
                unstoredEnds.remove(ended.getAlert().getId(), ended);
            }
        } catch (KafkaException e) {
            LOG.debug("The end of an acknowledgement has to wait: {}", e.getMessage());
        }
    }

    /** The console may have read further than the sink, and an earlier record of the alert says nothing against it. */
    private void endIfWorse(AcknowledgedAlert given, Alert alert, Instant now) {
        if (Acknowledgements.isOfEpisode(given, alert)
                && !alert.getSampledAt().isBefore(given.getAlert().getSampledAt())
                && Acknowledgements.isWorse(alert, given.getAlert())) {
            AcknowledgedAlert ended = Acknowledgements.ended(given, now, AcknowledgementEnd.WORSE);
            open.remove(alert.getId());
            history.accept(EpisodeUpdates.of(ended));
            unstoredEnds.put(alert.getId(), ended);
        }
    }
}
