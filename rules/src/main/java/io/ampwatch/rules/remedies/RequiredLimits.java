package io.ampwatch.rules.remedies;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import io.ampwatch.schemas.contract.Contract;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;

/** The limit and the SKEW that clear a space's alert and leave room for its forecast growth. */
final class RequiredLimits {
    private static final MathContext TWO_DIGITS_UP = new MathContext(2, RoundingMode.CEILING);
    private static final MathContext THREE_DIGITS_UP = new MathContext(3, RoundingMode.CEILING);

    /** Below this skew factor, SKEW saves too little perm to be worth a change. */
    private static final int NOTABLE_SKEW = 10;

    private final LimitAlert alert;
    private final SpaceStatus space;
    private final SpaceLimits now;
    private final Thresholds thresholds;
    private final Margin margin;
    private final boolean takesSkew;
    private final long hottestBytes;
    private final double grownHottest;
    private final double grownTotal;

    RequiredLimits(LimitAlert alert, Hierarchy hierarchy, Margin margin) {
        this.alert = alert;
        this.margin = margin;
        space = alert.space();
        now = SpaceLimits.of(space);
        thresholds = hierarchy.thresholds(space);
        takesSkew = hierarchy.hasSkewLimits()
                && !alert.state().getSkewUnknown()
                && !space.getProfileLimit()
                && !alert.isOfDbc();
        Spike spike = space.getSpike();
        Forecast forecast = space.getForecast();
        hottestBytes = Math.max(
                Math.max(space.getHottestAmpBytes(), spike == null ? 0 : spike.getAmpBytes()),
                space.getAbort() == null ? 0 : space.getAmpLimitBytes());
        grownHottest = (double) space.getHottestAmpBytes() + (forecast == null ? 0 : forecast.getHottestGrowthBytes());
        grownTotal = (double) space.getUsedBytes() + (forecast == null ? 0 : forecast.getTotalGrowthBytes());
    }

    /** The present limit with more SKEW, if that clears what holds now. It takes no perm from anyone. */
    Optional<SpaceLimits> skewAlone() {
        boolean totalIsClear = !alert.hasGlobalReason()
                && !now.globalSoft().exceededBy(space.getUsedBytes())
                && !now.globalHard()
                        .percent(Margin.firstPercent(thresholds))
                        .reachedBy(Math.max(space.getUsedBytes(), hottestBytes));
        if (!takesSkew || alert.cause() != Cause.SKEW || !totalIsClear) {
            return Optional.empty();
        }
        return Optional.of(withSkew(now.limitBytes()))
                .filter(then -> then.ampHard().bytes() > now.ampHard().bytes());
    }

    /** The present limits, if they are enough. */
    SpaceLimits limits() {
        Optional<SpaceLimits> skewAlone = skewAlone();
        // SKEW only shares out the limit, so a total that is set to outgrow it needs a higher one as well.
        if (skewAlone.isPresent()
                && Math.max(grownTotal, grownHottest) < now.globalHard().approximately()) {
            return skewAlone.get();
        }
        long forTotal = limit(Math.max(totalRoom(), ampRoom()));
        boolean savesPerm =
                margin == Margin.TIGHT && takesSkew && requireNonNullElse(space.getSkewFactor(), 0.0) >= NOTABLE_SKEW;
        if ((skewAlone.isPresent() || savesPerm) && forTotal > now.limitBytes()) {
            return withSkew(forTotal);
        }
        long limit = limit(Margin.limitFor(now, ampRoom(), totalRoom()));
        return new SpaceLimits(limit, now.amps(), now.skewPercent(), now.softLimitPercent());
    }

    private double ampRoom() {
        return Math.max(margin.around((double) hottestBytes, thresholds), margin.belowLimit(grownHottest));
    }

    private double totalRoom() {
        Spike spike = space.getSpike();
        long highest = Math.max(space.getUsedBytes(), spike == null ? 0 : spike.getTotalBytes());
        return Math.max(margin.around((double) highest, thresholds), margin.belowLimit(grownTotal));
    }

    private SpaceLimits withSkew(long limit) {
        double needed = 100 * ampRoom() * now.amps() / limit - 100;
        int skew = needed <= now.skewPercent()
                ? now.skewPercent()
                : (int) Math.min(roundUp(needed), Contract.UNLIMITED_SKEW);
        return new SpaceLimits(limit, now.amps(), skew, now.softLimitPercent());
    }

    /** A round figure that divides by the AMPs, since Teradata drops the remainder of one that does not. */
    private long limit(double needed) {
        if (needed <= now.limitBytes()) {
            return now.limitBytes();
        }
        long round = roundUp(needed);
        long even = round % now.amps() == 0
                ? round
                : Math.min(roundUp(needed / now.amps()), Long.MAX_VALUE / now.amps()) * now.amps();
        return Math.max(even, now.limitBytes());
    }

    private long roundUp(double needed) {
        return new BigDecimal(Math.ceil(needed), margin == Margin.AMPLE ? TWO_DIGITS_UP : THREE_DIGITS_UP)
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }
}
