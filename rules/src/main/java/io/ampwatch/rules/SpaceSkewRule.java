package io.ampwatch.rules;

import io.ampwatch.rules.Finding.Level;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.List;
import java.util.Objects;

/** {@code space-skew}: a space is spread so unevenly that it wastes room, whatever its limit. */
final class SpaceSkewRule implements SpaceRule {
    private static final int HIGH_FACTOR = 50;
    private static final long HIGH_EXCESS_BYTES = 32_000_000L;
    private static final int WASTEFUL_FACTOR = 10;
    private static final long WASTEFUL_BYTES = 100_000_000_000L;

    /** One step of an ordinary query can be skewed for a moment. */
    private static final int SPOOL_SAMPLES = 3;

    @Override
    public String name() {
        return "space-skew";
    }

    @Override
    public List<Finding> findings(SpaceStatus space) {
        // The hottest AMP is above the mean by the wasted bytes over the AMPs.
        return List.of(
                finding("high-skew", space, HIGH_FACTOR, HIGH_EXCESS_BYTES * space.getAmps()),
                finding("wasted-space", space, WASTEFUL_FACTOR, WASTEFUL_BYTES));
    }

    @Override
    public Cause cause(SpaceStatus space, List<String> reasons) {
        return Cause.SKEW;
    }

    @Override
    public String describe(SpaceStatus space) {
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
    public String remedy(SpaceStatus space, Cause cause) {
        return Diagnosis.of(space);
    }

    private static Finding finding(String reason, SpaceStatus space, int factor, long wastedBytes) {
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
