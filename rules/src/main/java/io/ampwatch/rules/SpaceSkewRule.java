package io.ampwatch.rules;

import io.ampwatch.rules.Finding.Level;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.List;
import java.util.Objects;

/** {@code space-skew}: a space is spread so unevenly that it wastes room, whatever its limit. */
record SpaceSkewRule(SpaceStatus space, Thresholds thresholds) implements Rule {
    /** One step of an ordinary query can be skewed for a moment. */
    private static final int SPOOL_SAMPLES = 3;

    @Override
    public String name() {
        return "space-skew";
    }

    @Override
    public Subject subject() {
        return Subject.of(space);
    }

    @Override
    public List<Finding> findings() {
        if (thresholds.ignore()) {
            return List.of();
        }
        // The hottest AMP is above the mean by the wasted bytes over the AMPs.
        return List.of(
                finding("high-skew", thresholds.skewFactor(), thresholds.skewExcessMb() * 1_000_000L * space.getAmps()),
                finding("wasted-space", thresholds.wasteFactor(), thresholds.wastedGb() * 1_000_000_000L));
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.SKEW;
    }

    @Override
    public String problem(Cause cause) {
        return figures() + ". Cause: skew";
    }

    @Override
    public String figures() {
        String hottest = "AMP " + space.getHottestAmp() + " holds " + Units.bytes(space.getHottestAmpBytes());
        Double factor = space.getSkewFactor();
        Long wasted = space.getWastedBytes();
        if (factor == null || wasted == null) {
            return hottest;
        }
        return hottest + " against a mean of " + Units.bytes(space.getUsedBytes() / space.getAmps()) + " (skew factor "
                + factor.intValue() + "), which wastes " + Units.bytes(wasted);
    }

    @Override
    public String remedy(Cause cause) {
        return Diagnosis.of(space, cause);
    }

    private Finding finding(String reason, int factor, long wastedBytes) {
        // An incomplete sample has no waste figure, and so proves no skew.
        long wasted = Objects.requireNonNullElse(space.getWastedBytes(), 0L);
        Limit tiedUp = Limit.of(space.getHottestAmpBytes()).times(space.getAmps());
        Limit enough = Limit.of(wastedBytes);
        Level level = Level.of(
                tiedUp.percent(factor).reachedBy(wasted) && enough.reachedBy(wasted),
                tiedUp.percent(factor - Finding.CALM_POINTS).exceededBy(wasted)
                        && enough.percent(100 - Finding.CALM_POINTS).exceededBy(wasted));
        return new Finding(reason, Severity.INFO, level, 0, space.getKind() == SpaceKind.SPOOL ? SPOOL_SAMPLES : 1);
    }
}
