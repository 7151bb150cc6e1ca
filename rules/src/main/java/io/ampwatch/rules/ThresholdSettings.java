package io.ampwatch.rules;

import io.ampwatch.schemas.BadSetting;
import io.ampwatch.schemas.avro.SpaceKind;
import org.jspecify.annotations.Nullable;

/** One entry of {@code thresholds}: which spaces it is for, and what it changes. Null means all, or unchanged. */
public record ThresholdSettings(
        @Nullable String system,
        @Nullable String database,
        @Nullable SpaceKind kind,
        @Nullable Boolean ignore,
        @Nullable Integer nearPercent,
        @Nullable Integer criticalPercent,
        @Nullable Integer peakCriticalPercent,
        @Nullable Integer warnHours,
        @Nullable Integer pageMinutes,
        @Nullable Integer skewFactor,
        @Nullable Integer skewExcessMb,
        @Nullable Integer wasteFactor,
        @Nullable Integer wastedGb,
        @Nullable Integer systemWarningPercent,
        @Nullable Integer systemCriticalPercent) {

    public ThresholdSettings {
        check("nearPercent", nearPercent, 30, 100);
        check("criticalPercent", criticalPercent, 30, 100);
        check("peakCriticalPercent", peakCriticalPercent, 30, 100);
        check("warnHours", warnHours, 1, 720);
        check("pageMinutes", pageMinutes, 1, 180);
        check("skewFactor", skewFactor, 6, 100);
        check("skewExcessMb", skewExcessMb, 1, 100_000_000);
        check("wasteFactor", wasteFactor, 6, 100);
        check("wastedGb", wastedGb, 1, 100_000_000);
        check("systemWarningPercent", systemWarningPercent, 30, 100);
        check("systemCriticalPercent", systemCriticalPercent, 30, 100);
        if ((database != null || kind != null) && (systemWarningPercent != null || systemCriticalPercent != null)) {
            throw new BadSetting(database == null ? "kind" : "database", "cannot narrow a threshold of whole systems");
        }
    }

    private static void check(String key, @Nullable Integer value, int lowest, int highest) {
        if (value != null) {
            BadSetting.within(key, value, lowest, highest);
        }
    }
}
