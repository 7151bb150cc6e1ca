package io.ampwatch.rules.remedies;

import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The second step of a remedy: the SKEW or the limit that clears the limit reasons and leaves room to grow. */
public final class LimitRemedy {
    /** The change leaves use this far under the first threshold, counted on the soft limits. */
    private static final int MARGIN_POINTS = 10;

    private static final MathContext TWO_DIGITS_UP = new MathContext(2, RoundingMode.CEILING);

    private final SpaceStatus space;
    private final SpaceLimits now;
    private final Thresholds thresholds;
    private final ReleaseFeatures features;

    public LimitRemedy(SpaceState state, Policy policy, SpaceStores stores) {

        space = state.getStatus();
        features = ReleaseFeatures.of(stores.systems().get(Names.fold(space.getSystem())));
        thresholds = policy.of(space.getSystem(), space.getDatabase(), space.getKind());
        now = SpaceLimits.of(space);
    }

    public String sql(Cause cause) {
        Spike spike = space.getSpike();
        Forecast forecast = space.getForecast();
        double hottest = room(
                space.getHottestAmpBytes(),
                Math.max(
                        spike == null ? 0 : spike.getAmpBytes(),
                        space.getAbort() == null ? 0 : space.getAmpLimitBytes()),
                forecast == null ? 0 : forecast.getHottestGrowthBytes());
        double total = room(
                space.getUsedBytes(),
                spike == null ? 0 : spike.getTotalBytes(),
                forecast == null ? 0 : forecast.getTotalGrowthBytes());
        boolean bySkew = cause == Cause.SKEW && !space.getProfileLimit() && features.skewLimits();
        if (!bySkew) {
            double forHottest = now.unlimitedSkew() ? 0 : hottest * now.amps() * 100 / (100 + now.skewPercent());
            return ModifyStatement.sql(space, withLimit(Math.max(total, forHottest)), features);
        }
        // SKEW only shares out the limit, so a total that is set to outgrow it needs a higher one as well.
        boolean outgrown = forecast != null
                && now.globalHard()
                        .reachedBy(space.getUsedBytes()
                                + Math.min(forecast.getTotalGrowthBytes(), Long.MAX_VALUE - space.getUsedBytes()));
        SpaceLimits raised = outgrown ? withLimit(total) : now;
        long skew = roundUp(100 * hottest * now.amps() / raised.limitBytes() - 100, now.skewPercent());
        return ModifyStatement.sql(
                space,
                new SpaceLimits(
                        raised.limitBytes(),
                        now.amps(),
                        (int) Math.min(skew, Contract.UNLIMITED_SKEW),
                        now.softLimitPercent()),
                features);
    }

    /** The limit under which present use and a spike keep their margin, and the growth fits. */
    private double room(long used, long spike, long growth) {
        int percent =
                Math.min(thresholds.fill().firstPercent(), thresholds.fill().peakCriticalPercent()) - MARGIN_POINTS;
        return Math.max(
                Math.max(used, spike) * 100.0 / percent, (used + (double) growth) * 100 / (100 - MARGIN_POINTS));
    }

    private SpaceLimits withLimit(double bytes) {
        return new SpaceLimits(roundUp(bytes, now.limitBytes()), now.amps(), now.skewPercent(), now.softLimitPercent());
    }

    /** To two digits, unless the present value is enough. */
    private static long roundUp(double needed, long present) {
        return needed <= present
                ? present
                : new BigDecimal(Math.ceil(needed), TWO_DIGITS_UP)
                        .min(BigDecimal.valueOf(Long.MAX_VALUE))
                        .longValue();
    }
}
