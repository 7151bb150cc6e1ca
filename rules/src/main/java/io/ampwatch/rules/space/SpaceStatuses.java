package io.ampwatch.rules.space;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceStatus;

/** Sets a spread against the limits of its space. */
public final class SpaceStatuses {
    private SpaceStatuses() {}

    public static SpaceStatus of(
            String system, SpaceSample sample, Spread spread, int skewPercent, int softLimitPercent) {
        boolean profile = sample.getProfileLimitBytes() > 0;
        SpaceStatus.Builder status = SpaceStatus.newBuilder()
                .setSystem(system)
                .setDatabase(sample.getDatabase())
                .setKind(sample.getKind())
                .setSampledAt(sample.getSampledAt())
                .setHolder(sample.getHolder())
                .setAmps(spread.amps())
                .setMissingAmps(spread.missingAmps())
                .setUsedBytes(spread.totalBytes())
                .setLimitBytes(profile ? sample.getProfileLimitBytes() : sample.getLimitBytes())
                .setProfileLimit(profile)
                .setSkewPercent(Math.max(0, skewPercent))
                .setHottestAmp(spread.hottestAmp())
                .setHottestAmpBytes(spread.hottestBytes());
        if (spread.missingAmps() == 0) {
            Skew skew = new Skew(spread.amps(), spread.hottestAmp(), spread.hottestBytes(), spread.totalBytes());
            status.setWastedBytes(skew.wastedBytes()).setSkewFactor(skew.factor());
        }
        return withSoftLimit(status, softLimitPercent);
    }

    /** A copy with the limits and the fill that this global soft limit gives. */
    static SpaceStatus under(int softLimitPercent, SpaceStatus status) {
        return withSoftLimit(SpaceStatus.newBuilder(status), softLimitPercent);
    }

    private static SpaceStatus withSoftLimit(SpaceStatus.Builder status, int softLimitPercent) {
        SpaceLimits limits =
                new SpaceLimits(status.getLimitBytes(), status.getAmps(), status.getSkewPercent(), softLimitPercent);
        status.setSoftLimitPercent(softLimitPercent)
                .setGlobalLimitBytes(limits.globalHard().bytes())
                .setAmpQuotaBytes(limits.ampQuota().bytes())
                .setAmpLimitBytes(limits.ampHard().bytes())
                .setAmpSoftLimitBytes(
                        limits.hasAmpSoft()
                                ? Math.min(limits.ampHard().bytes(), (long)
                                        limits.ampSoft().approximately())
                                : null);
        if (status.getLimitBytes() > 0) {
            status.setFill(Math.max(
                    limits.ampHard().shareOf(status.getHottestAmpBytes()),
                    limits.globalHard().shareOf(status.getUsedBytes())));
        }
        return status.build();
    }
}
