package io.ampwatch.rules.episodes;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsFirst;

import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.history.Expiry;
import io.ampwatch.rules.history.HistoryRetention;
import io.ampwatch.schemas.avro.EndKind;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.EpisodeEnd;
import io.ampwatch.schemas.avro.LimitChange;
import io.ampwatch.schemas.avro.PastAbort;
import io.ampwatch.schemas.avro.SpaceFigures;
import io.ampwatch.schemas.episodes.EpisodeKeys;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.schemas.episodes.Stories;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;

/** Merges what is reported of episodes, aborts and limit changes into their stores, and drops what is too old. */
public record EpisodeKeeper(Episodes stores, HistoryRetention retention) {
    /** Entries looked at in one call, so that the work always fits a transaction. */
    private static final int SLICE = 2000;

    /** An abort is reported with each look at the query log that finds it. The fullest figures explain it best. */
    private static final Comparator<PastAbort> BY_EVIDENCE = comparing(
                    PastAbort::getFigures, nullsFirst(comparing(SpaceFigures::getFill)))
            .thenComparing(PastAbort::getKind)
            .thenComparing(PastAbort::toString);

    /** Takes any of the history application's events, and leaves those alone that are not its own. */
    public void add(SpecificRecord event) {
        if (event instanceof Episode update) {
            boolean isNew = stores.episodes().get(EpisodeKeys.of(update)) == null;
            merge(stores.episodes(), EpisodeKeys.of(update), update, EpisodeUpdates::merge);
            if (isNew) {
                endOvertaken(update);
            }
        } else if (event instanceof PastAbort abort) {
            merge(stores.aborts(), EpisodeKeys.of(abort), abort, BinaryOperator.maxBy(BY_EVIDENCE));
        } else if (event instanceof LimitChange change) {
            stores.changes().put(EpisodeKeys.of(change), change);
        }
    }

    /** Ends one slice of the open episodes whose alerts, by id, are known to be over. It goes on as an {@link Expiry} does. */
    public Optional<String> endLeftOpen(String from, Predicate<String> isOver, Instant now) {
        return inSlice(stores.episodes(), from, EpisodeKeys::of, episode -> {
            if (episode.getEnd() == null && isOver.test(episode.getId())) {
                end(episode, now);
            }
        });
    }

    /** One for each store. An episode is as old as its end. */
    public List<Expiry> expiries() {
        return List.of(
                (from, now) -> expire(
                        stores.episodes(),
                        from,
                        EpisodeKeys::of,
                        episode -> !Stories.overlaps(episode, oldest(now), Instant.MAX)),
                (from, now) -> expire(
                        stores.aborts(),
                        from,
                        EpisodeKeys::of,
                        past -> past.getAbort().getAt().isBefore(oldest(now))),
                (from, now) -> expire(
                        stores.changes(),
                        from,
                        EpisodeKeys::of,
                        change -> change.getAt().isBefore(oldest(now))));
    }

    /**
     * An alert has one episode at a time. If Kafka lost the end of one, it would else fire for ever. One that began by a
     * clock that ran ahead, and so ended before its start, overtakes none.
     */
    private void endOvertaken(Episode any) {
        List<Episode> all = stores.episodes().stream(EpisodeKeys.prefix(any), EpisodeKeys::of)
                .filter(episode ->
                        episode.getEnd() == null || !episode.getEnd().getAt().isBefore(episode.getStartedAt()))
                .toList();
        for (int i = 0; i + 1 < all.size(); i++) {
            Episode earlier = all.get(i);
            if (earlier.getEnd() == null) {
                end(earlier, all.get(i + 1).getStartedAt().minusMillis(1));
            }
        }
    }

    private void end(Episode episode, Instant at) {
        episode.setEnd(new EpisodeEnd(at, EndKind.UNRECORDED, ""));
        stores.episodes().put(EpisodeKeys.of(episode), episode);
    }

    private Instant oldest(Instant now) {
        return now.minus(Duration.ofDays(retention.episodeDays()));
    }

    private static <V> void merge(Store<V> store, String key, V update, BinaryOperator<V> merge) {
        V before = store.get(key);
        V after = before == null ? update : merge.apply(before, update);
        if (!after.equals(before)) {
            store.put(key, after);
        }
    }

    private static <V> Optional<String> expire(
            Store<V> store, String from, Function<V, String> key, Predicate<V> tooOld) {
        return inSlice(store, from, key, value -> {
            if (tooOld.test(value)) {
                store.delete(key.apply(value));
            }
        });
    }

    /** Gives the key at which the next slice begins. */
    private static <V> Optional<String> inSlice(
            Store<V> store, String from, Function<V, String> key, Consumer<V> action) {
        List<V> slice = store.range("", from, SLICE + 1);
        slice.stream().limit(SLICE).forEach(action);
        return slice.stream().skip(SLICE).findFirst().map(key);
    }
}
