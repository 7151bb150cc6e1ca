package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Trend;
import java.time.Duration;
import java.util.List;

/**
 * A space's total, or what its hottest AMP holds, as of the latest sample. Times are in milliseconds.
 *
 * @param growths shortest first
 */
record Figure(Trend trend, History history, long limitBytes, List<Growth> growths) {
    /** The earliest that a page comes while samples are frequent, however long the growth has lasted. */
    static final long LONGEST_NOTICE = Duration.ofHours(2).toMillis();

    private static final int JITTER_SAMPLES = 50;

    static Figure of(Trend trend, long limitBytes) {
        History history = new History(trend);
        return new Figure(trend, history, limitBytes, Growth.in(history, trend.getJitter()));
    }

    /** Adds a sample to the trend. */
    static Figure after(long now, long bytes, Trend trend, long limitBytes) {
        History history = new History(trend);
        history.add(now, (float) bytes);
        trend.setPast(history.packed());
        // Only noise makes a figure fall often. Clipping keeps a purge from counting as noise.
        double fall =
                Math.min(history.fallOver(Growth.SHORTEST_THIRD), Math.max(6 * trend.getJitter(), limitBytes / 100.0));
        trend.setSamples(Math.min(trend.getSamples() + 1, JITTER_SAMPLES));
        trend.setJitter((float) (trend.getJitter() + (fall - trend.getJitter()) / trend.getSamples()));
        return new Figure(trend, history, limitBytes, Growth.in(history, trend.getJitter()));
    }

    /** Noise can carry the figure over the limit before the growth does. */
    double ceiling() {
        return (double) limitBytes - trend.getJitter();
    }

    double timeLeft(Growth at) {
        return Math.max(0, ceiling() - history.level()) / at.rate();
    }

    /**
     * How long before the limit to page. The least notice must be left at the next sample, and at the next batch. Growth
     * that has lasted long gets more.
     */
    long notice(Growth at, long least) {
        long untilNextBatch = Math.min(at.part(), (long) (history.latestRise() / at.rate()));
        return Math.max(
                least + history.interval(), Math.min(LONGEST_NOTICE, Math.max(least + untilNextBatch, at.part() / 2)));
    }

    /** The mean rate over about the given time. */
    double rateOver(long millis) {
        int start = history.after(0, millis);
        return start == history.size()
                ? 0
                : Math.max(0, history.level() - history.high(start, start + 1)) / history.age(start);
    }
}
