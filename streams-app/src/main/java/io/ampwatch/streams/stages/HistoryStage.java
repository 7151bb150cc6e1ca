package io.ampwatch.streams.stages;

import io.ampwatch.rules.episodes.EpisodeKeeper;
import io.ampwatch.rules.episodes.EpisodeRecorder;
import io.ampwatch.rules.episodes.Episodes;
import io.ampwatch.rules.history.Expiry;
import io.ampwatch.rules.history.HistoryKeeper;
import io.ampwatch.rules.history.HistoryRetention;
import io.ampwatch.rules.history.HistoryStores;
import io.ampwatch.rules.history.Resolution;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.encoding.HistoryEvents;
import io.ampwatch.streams.audit.Discrepancies;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.topology.ProcessorIo;
import io.ampwatch.streams.topology.Stage;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.threads.Stopwatch;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Feeds what the other applications report to the {@link HistoryKeeper}, and has it drop what is too old. */
public final class HistoryStage implements Stage.Handler<SpecificRecord> {
    private static final Duration EXPIRY_PERIOD = Duration.ofHours(6);

    private final HistoryKeeper keeper;

    private final EpisodeKeeper episodes;
    private final LeftOpenEpisodes leftOpen;
    private final CapacityReviewer capacity;
    private final List<Expiry> expiries = new ArrayList<>();

    /** Where each expiry goes on. It begins anew with each start, since it can be repeated. */
    private final Map<Expiry, String> expiring = new HashMap<>();

    private @Nullable Stopwatch sinceExpiry;

    private HistoryStage(ProcessorIo io, HistoryRetention retention, Policy policy, Discrepancies found) {
        keeper = new HistoryKeeper(new HistoryStores(io.store(StoreSpec.HOURS), io.store(StoreSpec.DAYS)), retention);
        episodes = new EpisodeKeeper(
                new Episodes(
                        io.store(StoreSpec.EPISODES), io.store(StoreSpec.ABORTS), io.store(StoreSpec.LIMIT_CHANGES)),
                retention);
        Stream.of(Resolution.values())
                .forEach(resolution -> expiries.add((from, now) -> keeper.expire(resolution, from, now)));
        expiries.addAll(episodes.expiries());
        leftOpen = new LeftOpenEpisodes(io, episodes, found);
        capacity = new CapacityReviewer(io, policy, found, new EpisodeRecorder(this::addToEpisodes));
        io.everySecond(this::expire);
    }

    public static Stage<SpecificRecord> stage(HistoryRetention retention, Policy policy, Discrepancies found) {
        return new Stage<>(
                "keep-history",
                Topic.HISTORY_EVENTS,
                HistoryEvents.SERDE,
                List.of(
                        StoreSpec.EPISODES,
                        StoreSpec.ABORTS,
                        StoreSpec.LIMIT_CHANGES,
                        StoreSpec.HOURS,
                        StoreSpec.DAYS,
                        StoreSpec.CAPACITY),
                io -> new HistoryStage(io, retention, policy, found));
    }

    @Override
    public void handle(SpecificRecord event, Instant arrival) {
        addToEpisodes(event);
        if (event instanceof HistoryBlock block) {
            keeper.add(block, arrival);
        }
        capacity.take(event);
    }

    private void addToEpisodes(SpecificRecord event) {
        episodes.add(event);
        leftOpen.take(event);
    }

    private void expire(Instant now) {
        if (sinceExpiry == null || sinceExpiry.hasRun(EXPIRY_PERIOD)) {
            sinceExpiry = new Stopwatch();
            expiries.forEach(expiry -> expiring.putIfAbsent(expiry, ""));
        }
        for (Expiry expiry : expiries) {
            expiring.computeIfPresent(
                    expiry, (same, from) -> expiry.slice(from, now).orElse(null));
        }
    }
}
