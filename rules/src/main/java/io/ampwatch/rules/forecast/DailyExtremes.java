package io.ampwatch.rules.forecast;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.schemas.avro.Extremes;
import io.ampwatch.schemas.avro.SampledDay;
import io.ampwatch.schemas.avro.SampledDays;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The history from which the forecast learns: the extremes of each space on each day of UTC. Samples are merged into a
 * day in any order and twice, so those that come too late to be judged teach as much as the others.
 *
 * <p>The day of the latest sample is in the space's state, so live samples write this store once a day. It belongs to the
 * space application, because a verdict must not depend on how far the history application has got.
 */
public record DailyExtremes(Store<SampledDays> store) {
    static final long DAY = Duration.ofDays(1).toMillis();

    /** Five weeks hold the last month's end, and the day before them shows where their first climb began. */
    static final int DAYS_KEPT = 36;

    /** Stands for the second highest sample of a day that has only one. */
    static final float NO_SAMPLE = -1;

    private static final Comparator<Extremes> BY_FIRST =
            comparingLong(Extremes::getFirstAt).thenComparingDouble(Extremes::getFirst);

    /** A purge lies between the last sample at the top and the first at the bottom, so ties go to those. */
    private static final Comparator<Extremes> BY_LOW =
            comparingDouble(Extremes::getLow).thenComparingLong(Extremes::getLowAt);

    private static final Comparator<Extremes> BY_HIGH =
            comparingDouble(Extremes::getHigh).thenComparingLong(Extremes::getHighAt);

    /** Takes a complete sample that is older than the space's latest, or repeats it. */
    public void late(SpaceStatus sample) {
        save(Names.spaceKey(sample), of(sample));
    }

    /** Drops the days that began at this time or later. */
    public void forgetFrom(Instant from, SpaceState state) {
        String key = Names.spaceKey(state.getStatus());
        List<SampledDay> kept = with(state.getToday(), stored(key)).stream()
                .filter(day -> day.getTotal().getFirstAt() < from.toEpochMilli())
                .toList();
        state.setToday(null);
        store.put(key, new SampledDays(kept));
    }

    /** Takes a complete sample that is being judged. */
    void judged(SpaceState state, SpaceStatus status) {
        SampledDay sample = of(status);
        SampledDay today = state.getToday();
        if (today != null && number(today) == number(sample)) {
            state.setToday(merge(today, sample));
            return;
        }
        state.setToday(sample);
        String key = Names.spaceKey(status);
        // A space that has never changed has nothing to teach, and most spaces are like that.
        if (today != null && (varies(merge(today, sample)) || store.get(key) != null)) {
            save(key, today);
        }
    }

    /** Oldest first, up to the day of the given sample. */
    List<SampledDay> upTo(SpaceStatus latest, SpaceState state) {
        long today = number(latest.getSampledAt().toEpochMilli());
        return with(state.getToday(), stored(Names.spaceKey(latest))).stream()
                .filter(day -> today - number(day) <= DAYS_KEPT)
                .toList();
    }

    /** Of the day that holds a time, counted from 1970. */
    static long number(long millis) {
        return Math.floorDiv(millis, DAY);
    }

    /** Turns a day's hottest AMP back into what one AMP of so many holds. */
    static Extremes ofOneAmp(Extremes day, int amps) {
        return new Extremes(
                day.getFirstAt(),
                day.getFirst() / amps,
                day.getLowAt(),
                day.getLow() / amps,
                day.getHighAt(),
                day.getHigh() / amps,
                day.getSecond() == NO_SAMPLE ? NO_SAMPLE : day.getSecond() / amps);
    }

    private void save(String key, SampledDay day) {
        List<SampledDay> before = stored(key);
        List<SampledDay> all = with(day, before);
        List<SampledDay> kept = all.subList(Math.max(0, all.size() - DAYS_KEPT - 1), all.size());
        if (!kept.equals(before)) {
            store.put(key, new SampledDays(List.copyOf(kept)));
        }
    }

    private List<SampledDay> stored(String key) {
        SampledDays stored = store.get(key);
        return stored == null ? List.of() : stored.getDays();
    }

    private static List<SampledDay> with(@Nullable SampledDay more, List<SampledDay> days) {
        TreeMap<Long, SampledDay> all = new TreeMap<>();
        days.forEach(day -> all.put(number(day), day));
        if (more != null) {
            all.merge(number(more), more, DailyExtremes::merge);
        }
        return List.copyOf(all.values());
    }

    private static long number(SampledDay day) {
        return number(day.getTotal().getFirstAt());
    }

    private static boolean varies(SampledDay day) {
        return day.getTotal().getLow() < day.getTotal().getHigh()
                || day.getHottest().getLow() < day.getHottest().getHigh();
    }

    private static SampledDay of(SpaceStatus sample) {
        long at = sample.getSampledAt().toEpochMilli();
        return new SampledDay(
                of(at, (float) sample.getHottestAmpBytes() * sample.getAmps()), of(at, (float) sample.getUsedBytes()));
    }

    private static Extremes of(long at, float bytes) {
        return new Extremes(at, bytes, at, bytes, at, bytes, NO_SAMPLE);
    }

    private static SampledDay merge(SampledDay one, SampledDay other) {
        return new SampledDay(merge(one.getHottest(), other.getHottest()), merge(one.getTotal(), other.getTotal()));
    }

    private static Extremes merge(Extremes one, Extremes other) {
        Extremes first = BinaryOperator.minBy(BY_FIRST).apply(one, other);
        Extremes low = BinaryOperator.minBy(BY_LOW).apply(one, other);
        Extremes high = BinaryOperator.maxBy(BY_HIGH).apply(one, other);
        float second = Math.max(one.getSecond(), other.getSecond());
        if (one.getHighAt() != other.getHighAt()) {
            second = Math.max(second, Math.min(one.getHigh(), other.getHigh()));
        }
        return new Extremes(
                first.getFirstAt(),
                first.getFirst(),
                low.getLowAt(),
                low.getLow(),
                high.getHighAt(),
                high.getHigh(),
                second);
    }
}
