package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Finding.Level;
import io.ampwatch.rules.limits.Limit;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.text.Units;
import java.util.List;

/** How unevenly a space or a table lies on its AMPs. */
public record Skew(int amps, int hottestAmp, long hottestBytes, long totalBytes) {
    /** What the other AMPs lack to match the hottest. */
    public long wastedBytes() {
        return hottestBytes * amps - totalBytes;
    }

    public double factor() {
        return hottestBytes == 0 ? 0 : 100.0 * wastedBytes() / (hottestBytes * amps);
    }

    /** The hottest AMP is above the mean by the wasted bytes over the AMPs. */
    public List<Finding> findings(Thresholds thresholds, int samplesNeeded) {
        if (thresholds.ignore()) {
            return List.of();
        }
        long excess = thresholds.skew().skewExcessMb() * 1_000_000L;
        long waste = thresholds.skew().wastedGb() * 1_000_000_000L;
        Level high = level(thresholds.skew().skewFactor(), excess * amps);
        Level wasteful = level(thresholds.skew().wasteFactor(), waste);
        return List.of(
                new Finding(
                        "high-skew",
                        Severity.INFO,
                        high,
                        0,
                        excess + thresholds.skew().skewFactor(),
                        samplesNeeded),
                new Finding(
                        "wasted-space",
                        Severity.INFO,
                        wasteful,
                        0,
                        waste + thresholds.skew().wasteFactor(),
                        samplesNeeded));
    }

    public String words() {
        return hottest() + " against a mean of " + Units.bytes(totalBytes / amps) + " (skew factor " + (int) factor()
                + "), which wastes " + Units.bytes(wastedBytes());
    }

    String hottest() {
        return "AMP " + hottestAmp + " holds " + Units.bytes(hottestBytes);
    }

    private Level level(int factor, long enoughBytes) {
        long wasted = wastedBytes();
        Limit tiedUp = Limit.of(hottestBytes).times(amps);
        Limit enough = Limit.of(enoughBytes);
        return Level.of(
                tiedUp.percent(factor).reachedBy(wasted) && enough.reachedBy(wasted),
                tiedUp.percent(factor - Finding.CALM_POINTS).exceededBy(wasted)
                        && enough.percent(100 - Finding.CALM_POINTS).exceededBy(wasted));
    }
}
