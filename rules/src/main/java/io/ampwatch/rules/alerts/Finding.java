package io.ampwatch.rules.alerts;

import io.ampwatch.rules.limits.Limit;
import io.ampwatch.schemas.avro.Severity;

/**
 * Where one sample stands against one reason.
 *
 * @param limitBytes the limit behind the reason's threshold, or 0 where there is none to raise
 * @param threshold a number that changes with the configured threshold, or 0 where there is none
 * @param samplesNeeded how many samples running must meet the reason before it holds
 */
public record Finding(
        String reason, Severity severity, Level level, double limitBytes, long threshold, int samplesNeeded) {
    /** How far under its threshold a reason must stay to clear, in percentage points. */
    public static final int CALM_POINTS = 5;

    /** A reason may have a threshold for each severity, and each holds and clears by itself. */
    String key() {
        return reason + ' ' + severity;
    }

    /** A finding that is met once the bytes reach this percentage of the limit. */
    public static Finding from(String reason, Severity severity, long bytes, Limit limit, int percent) {
        Level level = Level.of(limit.percent(percent).reachedBy(bytes), close(bytes, limit, percent));
        return new Finding(reason, severity, level, limit.approximately(), percent, 1);
    }

    /** A finding that is met once the bytes exceed the limit. */
    public static Finding above(String reason, Severity severity, long bytes, Limit limit) {
        Level level = Level.of(limit.exceededBy(bytes), close(bytes, limit, 100));
        return new Finding(reason, severity, level, limit.approximately(), 0, 1);
    }

    /** Holds now, and is gone as soon as a rule no longer finds it. */
    public static Finding event(String reason, Severity severity) {
        return new Finding(reason, severity, Level.MET, 0, 0, 1);
    }

    private static boolean close(long bytes, Limit limit, int percent) {
        return limit.percent(percent - CALM_POINTS).exceededBy(bytes);
    }

    public enum Level {
        MET,
        /** Not met, but too near the threshold to count towards clearing. */
        CLOSE,
        CALM;

        public static Level of(boolean met, boolean close) {
            if (met) {
                return MET;
            }
            return close ? CLOSE : CALM;
        }
    }
}
