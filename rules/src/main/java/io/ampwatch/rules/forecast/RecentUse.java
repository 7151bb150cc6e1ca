package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Trend;
import java.time.Duration;

/**
 * What a figure's past says that it may need again.
 *
 * @param peakBytes the highest that it stood in the last five weeks, which covers a monthly load
 * @param growthBytes what it gained in that time or, if that is more, the most that a forecast could expect of it
 */
public record RecentUse(double peakBytes, double growthBytes) {
    private static final long RECENT = Duration.ofDays(35).toMillis();

    /** The horizon is how far ahead a forecast warns. */
    public static RecentUse of(Trend trend, Duration horizon) {
        History history = new History(trend);
        int end = 1;
        while (end < history.size() && history.age(end) <= RECENT) {
            end++;
        }
        double growth = Math.max(0, history.level() - history.high(end - 1, end));
        long ahead = Forecaster.horizon(horizon, history.interval()).toMillis();
        for (Growth seen : Growth.in(history, trend.getJitter())) {
            long believed = Math.min(seen.reach(Figure.LONGEST_NOTICE + history.interval()), ahead);
            growth = Math.max(growth, seen.rate() * believed + trend.getJitter());
        }
        return new RecentUse(history.high(0, end), growth);
    }
}
