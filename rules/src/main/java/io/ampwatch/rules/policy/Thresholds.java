package io.ampwatch.rules.policy;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The thresholds in force for one subject, with their defaults. docs/rules.md and docs/tables.md say what each does. */
public record Thresholds(
        boolean ignore, Fill fill, Notice notice, Unevenness skew, Disks disks, Statistics statistics) {
    /** How full a space may be, in percent of a hard limit. */
    public record Fill(int nearPercent, int criticalPercent, int peakCriticalPercent) {
        /** The lowest share at which present use raises a reason. */
        public int firstPercent() {
            return Math.min(nearPercent, criticalPercent);
        }
    }

    /** How far ahead the growth of months warns, and how far ahead that of hours warns and pages. */
    public record Notice(int warnDays, int warnHours, int pageMinutes) {}

    /** How unevenly a space or a table may lie. */
    public record Unevenness(int skewFactor, int skewExcessMb, int wasteFactor, int wastedGb) {}

    /** How full an AMP's disks may be. */
    public record Disks(int systemWarningPercent, int systemCriticalPercent) {}

    /** When a table's statistics are stale. */
    public record Statistics(int changedPercent, int changedRows, int agedDays, int smallTableMb, boolean staging) {}

    private static final Thresholds DEFAULTS = merge(List.of(), false);

    /** Of the entries that set a threshold, the last wins. DBC alerts early, since nobody can log on once it is full. */
    static Thresholds of(List<ThresholdSettings> set, boolean dbcPerm) {
        return set.isEmpty() && !dbcPerm ? DEFAULTS : merge(set, dbcPerm);
    }

    private static Thresholds merge(List<ThresholdSettings> set, boolean dbcPerm) {
        return new Thresholds(
                last(set, ThresholdSettings::ignore, false),
                new Fill(
                        last(set, ThresholdSettings::nearPercent, dbcPerm ? 70 : 90),
                        last(set, ThresholdSettings::criticalPercent, dbcPerm ? 85 : 100),
                        last(set, ThresholdSettings::peakCriticalPercent, 98)),
                new Notice(
                        last(set, ThresholdSettings::warnDays, 30),
                        last(set, ThresholdSettings::warnHours, 24),
                        last(set, ThresholdSettings::pageMinutes, 20)),
                new Unevenness(
                        last(set, ThresholdSettings::skewFactor, 50),
                        last(set, ThresholdSettings::skewExcessMb, 32),
                        last(set, ThresholdSettings::wasteFactor, 10),
                        last(set, ThresholdSettings::wastedGb, 100)),
                new Disks(
                        last(set, ThresholdSettings::systemWarningPercent, 80),
                        last(set, ThresholdSettings::systemCriticalPercent, 90)),
                new Statistics(
                        last(set, ThresholdSettings::changedPercent, 10),
                        last(set, ThresholdSettings::changedRows, 1000),
                        last(set, ThresholdSettings::agedDays, 30),
                        last(set, ThresholdSettings::smallTableMb, 10),
                        last(set, ThresholdSettings::staging, false)));
    }

    private static <T> T last(List<ThresholdSettings> set, Function<ThresholdSettings, @Nullable T> key, T byDefault) {
        T value = byDefault;
        for (ThresholdSettings entry : set) {
            value = requireNonNullElse(key.apply(entry), value);
        }
        return value;
    }
}
