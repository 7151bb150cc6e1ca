package io.ampwatch.rules;

import static java.util.Objects.requireNonNullElse;

/** The thresholds in force for one subject. docs/rules.md says what each does. */
public record Thresholds(
        boolean ignore,
        int nearPercent,
        int criticalPercent,
        int peakCriticalPercent,
        int warnHours,
        int pageMinutes,
        int skewFactor,
        int skewExcessMb,
        int wasteFactor,
        int wastedGb,
        int systemWarningPercent,
        int systemCriticalPercent,
        int changedPercent,
        int changedRows,
        int agedDays,
        int smallTableMb,
        boolean staging) {

    static final Thresholds DEFAULTS = defaults(90, 100);

    /** When DBC's perm is full nobody can log on to mend it. */
    static final Thresholds DBC_DEFAULTS = defaults(70, 85);

    private static Thresholds defaults(int nearPercent, int criticalPercent) {
        return new Thresholds(
                false, nearPercent, criticalPercent, 98, 24, 20, 50, 32, 10, 100, 80, 90, 10, 1000, 30, 10, false);
    }

    /** The lowest share of a hard limit at which present use raises a reason. */
    int firstPercent() {
        return Math.min(nearPercent, criticalPercent);
    }

    Thresholds with(ThresholdSettings set) {
        return new Thresholds(
                requireNonNullElse(set.ignore(), ignore),
                requireNonNullElse(set.nearPercent(), nearPercent),
                requireNonNullElse(set.criticalPercent(), criticalPercent),
                requireNonNullElse(set.peakCriticalPercent(), peakCriticalPercent),
                requireNonNullElse(set.warnHours(), warnHours),
                requireNonNullElse(set.pageMinutes(), pageMinutes),
                requireNonNullElse(set.skewFactor(), skewFactor),
                requireNonNullElse(set.skewExcessMb(), skewExcessMb),
                requireNonNullElse(set.wasteFactor(), wasteFactor),
                requireNonNullElse(set.wastedGb(), wastedGb),
                requireNonNullElse(set.systemWarningPercent(), systemWarningPercent),
                requireNonNullElse(set.systemCriticalPercent(), systemCriticalPercent),
                requireNonNullElse(set.changedPercent(), changedPercent),
                requireNonNullElse(set.changedRows(), changedRows),
                requireNonNullElse(set.agedDays(), agedDays),
                requireNonNullElse(set.smallTableMb(), smallTableMb),
                requireNonNullElse(set.staging(), staging));
    }
}
