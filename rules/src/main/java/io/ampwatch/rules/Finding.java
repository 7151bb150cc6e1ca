package io.ampwatch.rules;

import io.ampwatch.schemas.avro.Severity;

/**
 * Where one sample stands against one reason.
 *
 * @param limitBytes the limit behind the reason's threshold, or 0 where there is none to raise
 * @param samplesNeeded how many samples running must meet the reason before it holds
 */
record Finding(String reason, Severity severity, Level level, double limitBytes, int samplesNeeded) {
    /** How far under its threshold a reason must stay to clear, in percentage points. */
    static final int CALM_POINTS = 5;

    enum Level {
        MET,
        /** Not met, but too near the threshold to count towards clearing. */
        CLOSE,
        CALM;

        static Level of(boolean met, boolean close) {
            if (met) {
                return MET;
            }
            return close ? CLOSE : CALM;
        }
    }
}
