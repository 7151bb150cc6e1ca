package io.ampwatch.rules;

import io.ampwatch.rules.Finding.Level;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.ArrayList;
import java.util.List;

/** {@code space-limit}: the hottest AMP or the total is near, past its soft limit, or at its hard limit. */
final class SpaceLimitRule implements SpaceRule {
    private static final int NEAR_PERCENT = 90;

    @Override
    public String name() {
        return "space-limit";
    }

    @Override
    public List<Finding> findings(SpaceStatus space) {
        if (space.getLimitBytes() == 0) {
            return List.of();
        }
        SpaceLimits limits = SpaceLimits.of(space);
        long hottest = space.getHottestAmpBytes();
        long total = space.getUsedBytes();
        List<Finding> findings = new ArrayList<>();
        findings.add(from("amp-hard-limit", Severity.CRITICAL, hottest, limits.ampHard(), 100));
        findings.add(from("global-hard-limit", Severity.CRITICAL, total, limits.globalHard(), 100));
        if (limits.hasAmpSoft()) {
            findings.add(above("amp-soft-limit", hottest, limits.ampSoft()));
        }
        if (limits.hasGlobalSoft()) {
            findings.add(above("global-soft-limit", total, limits.globalSoft()));
        }
        findings.add(from("amp-near-limit", Severity.WARNING, hottest, limits.ampHard(), NEAR_PERCENT));
        findings.add(from("global-near-limit", Severity.WARNING, total, limits.globalHard(), NEAR_PERCENT));
        return findings;
    }

    /** No AMP limit is below an even share of its global twin, so an even spread raises just the global reasons. */
    @Override
    public Cause cause(SpaceStatus space, List<String> reasons) {
        if (reasons.stream().anyMatch(reason -> reason.startsWith("global-"))) {
            return Cause.FULL;
        }
        return space.getMissingAmps() > 0 ? Cause.UNKNOWN : Cause.SKEW;
    }

    @Override
    public String describe(SpaceStatus space) {
        if (space.getLimitBytes() == 0) {
            return "its limit is 0";
        }
        SpaceLimits limits = SpaceLimits.of(space);
        boolean refusing = limits.ampHard().reachedBy(space.getHottestAmpBytes())
                || limits.globalHard().reachedBy(space.getUsedBytes());
        return (refusing ? "writes are failing. " : "")
                + "AMP " + space.getHottestAmp() + " is at " + use(space.getHottestAmpBytes(), limits.ampHard())
                + ", the total " + (space.getMissingAmps() > 0 ? "at least " : "at ")
                + use(space.getUsedBytes(), limits.globalHard());
    }

    @Override
    public String remedy(SpaceStatus space, Cause cause) {
        return Diagnosis.of(space) + MoreRoom.sql(space, cause);
    }

    private static String use(long bytes, Limit limit) {
        return Units.percent(limit.shareOf(bytes)) + " (" + Units.bytes(bytes) + " of " + Units.bytes(limit.bytes())
                + ")";
    }

    private static Finding from(String reason, Severity severity, long bytes, Limit limit, int percent) {
        Level level = Level.of(limit.percent(percent).reachedBy(bytes), close(bytes, limit, percent));
        return new Finding(reason, severity, level, limit.approximately(), 1);
    }

    private static Finding above(String reason, long bytes, Limit limit) {
        Level level = Level.of(limit.exceededBy(bytes), close(bytes, limit, 100));
        return new Finding(reason, Severity.WARNING, level, limit.approximately(), 1);
    }

    private static boolean close(long bytes, Limit limit, int percent) {
        return limit.percent(percent - Finding.CALM_POINTS).exceededBy(bytes);
    }
}
