package io.ampwatch.streams.stages;

import io.ampwatch.rules.episodes.EpisodeKeeper;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.streams.audit.Discrepancies;
import io.ampwatch.streams.topology.ProcessorIo;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * The part of the {@link HistoryStage} that ends episodes whose alerts no longer fire, once after each start. A history
 * that was restored from a backup has such episodes, and nothing else would end them.
 */
final class LeftOpenEpisodes {
    /** Time for the audit to write again the alerts that Kafka has lost, and to see them. */
    private static final Duration WAIT = Duration.ofMinutes(2);

    private final EpisodeKeeper episodes;
    private final Discrepancies found;
    private final Instant dueAt;

    /** The ids of the alerts that were heard of since the start. They may be newer than the audit. */
    private final Set<String> heardOf = new HashSet<>();

    /** The key at which the work goes on; null when it is done. */
    private @Nullable String from = "";

    LeftOpenEpisodes(ProcessorIo io, EpisodeKeeper episodes, Discrepancies found) {
        this.episodes = episodes;
        this.found = found;
        dueAt = io.now().plus(WAIT);
        io.everySecond(this::step);
    }

    void take(SpecificRecord event) {
        if (from != null && event instanceof Episode update) {
            heardOf.add(update.getId());
        }
    }

    private void step(Instant now) {
        String key = from;
        if (key != null && !now.isBefore(dueAt)) {
            found.firingIds()
                    .ifPresent(firing ->
                            from = episodes.endLeftOpen(key, id -> !firing.contains(id) && !heardOf.contains(id), now)
                                    .orElse(null));
        }
    }
}
