package io.ampwatch.rules;

import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceStatus;

/** Sets a spread against the limits of its space. */
final class Figures {
    private Figures() {}

    static SpaceStatus of(String system, SpaceSample sample, Spread spread, int skewPercent, int softLimitPercent) {
        boolean profile = sample.getProfileLimitBytes() > 0;
        long limit = profile ? sample.getProfileLimitBytes() : sample.getLimitBytes();
        SpaceLimits limits = new SpaceLimits(limit, spread.amps(), skewPercent, softLimitPercent);
        SpaceStatus.Builder status = SpaceStatus.newBuilder()
                .setSystem(system)
                .setDatabase(sample.getDatabase())
                .setKind(sample.getKind())
                .setSampledAt(sample.getSampledAt())
                .setHolder(sample.getHolder())
                .setAmps(spread.amps())
                .setMissingAmps(spread.missingAmps())
                .setUsedBytes(spread.totalBytes())
                .setLimitBytes(limit)
                .setProfileLimit(profile)
                .setSkewPercent(skewPercent)
                .setSoftLimitPercent(softLimitPercent)
                .setGlobalLimitBytes(limits.globalHard().bytes())
                .setAmpQuotaBytes(limits.ampQuota().bytes())
                .setAmpLimitBytes(limits.ampHard().bytes())
                .setHottestAmp(spread.hottestAmp())
                .setHottestAmpBytes(spread.hottestBytes());
        if (limits.hasAmpSoft()) {
            status.setAmpSoftLimitBytes(
                    Math.min(limits.ampHard().bytes(), (long) limits.ampSoft().approximately()));
        }
        if (limit > 0) {
            status.setFill(Math.max(
                    limits.ampHard().shareOf(spread.hottestBytes()),
                    limits.globalHard().shareOf(spread.totalBytes())));
        }
        if (spread.missingAmps() == 0) {
            Skew skew = new Skew(spread.amps(), spread.hottestAmp(), spread.hottestBytes(), spread.totalBytes());
            status.setWastedBytes(skew.wastedBytes()).setSkewFactor(skew.factor());
        }
        return status.build();
    }
}
