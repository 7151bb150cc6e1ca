package io.ampwatch.rules;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.Severity;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** {@code system-space}: an AMP's disks fill although every limit is kept, since spool and temp take unused perm. */
final class SystemSpaceRule implements Rule {
    private static final String REMEDY = """
            -- Find who holds the most on AMP %1$s. Spool and temp are freed by stopping the session.
            LOCKING ROW FOR ACCESS
            SELECT TOP 10 DatabaseName, CurrentPerm, CurrentSpool, CurrentTemp FROM DBC.DiskSpaceV
            WHERE Vproc = %1$s ORDER BY CurrentPerm + CurrentSpool + CurrentTemp DESC;
            SELECT TOP 10 HostId, SessionNo, UserName, %2$s
            FROM TABLE (SYSLIB.MonitorSession(-1, '*', 0)) AS s ORDER BY %3$s DESC;
            -- No higher limit helps here: something must be stopped, dropped or spread more evenly.
            """;

    private final Subject subject;
    private final Thresholds thresholds;
    private final ReleaseFeatures features;
    private final Limit capacity;
    private final Map.Entry<Integer, Long> hottest;
    private final long mean;

    SystemSpaceRule(String system, RoundTotals round, Thresholds thresholds, ReleaseFeatures features) {
        this.features = features;
        this.thresholds = thresholds;
        subject = Subject.of(system, round.getSampledAt());
        capacity = Limit.of(Math.max(1, Math.round(round.getAmpCapacityBytes())));
        Map<Integer, Long> used = AmpTotals.usedBytes(round);
        hottest = Collections.max(used.entrySet(), Map.Entry.comparingByValue());
        mean = (long)
                used.values().stream().mapToDouble(bytes -> bytes).average().orElse(0);
    }

    @Override
    public String name() {
        return "system-space";
    }

    @Override
    public Subject subject() {
        return subject;
    }

    @Override
    public List<Finding> findings() {
        return thresholds.ignore()
                ? List.of()
                : List.of(
                        Finding.from(
                                "amp-disk-full",
                                Severity.CRITICAL,
                                hottest.getValue(),
                                capacity,
                                thresholds.systemCriticalPercent()),
                        Finding.from(
                                "amp-disk-full",
                                Severity.WARNING,
                                hottest.getValue(),
                                capacity,
                                thresholds.systemWarningPercent()));
    }

    /** An AMP that has eased under the threshold, and is about to clear, tells nothing new. */
    @Override
    public Cause cause(List<String> reasons) {
        Limit line = capacity.percent(Math.min(thresholds.systemWarningPercent(), thresholds.systemCriticalPercent()));
        if (!line.reachedBy(hottest.getValue())) {
            return Cause.UNKNOWN;
        }
        return line.reachedBy(mean) ? Cause.FULL : Cause.SKEW;
    }

    @Override
    public String problem(Cause cause) {
        return "an AMP is running out of disk: " + figures() + ". Cause: " + Names.label(cause);
    }

    @Override
    public String figures() {
        return "perm, spool and temp fill AMP " + hottest.getKey() + " to " + capacity.use(hottest.getValue())
                + ", the mean AMP to " + Units.percent(capacity.shareOf(mean));
    }

    @Override
    public String remedy(Cause cause) {
        return REMEDY.formatted(hottest.getKey(), features.spoolColumns(), features.spoolOrder());
    }
}
