package io.ampwatch.rules.limits;

import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.contract.Contract;

/** The limits that Teradata derives from a space's limit, its SKEW and the system's global soft limit. */
public record SpaceLimits(long limitBytes, int amps, int skewPercent, int softLimitPercent) {
    public static SpaceLimits of(SpaceStatus status) {
        return new SpaceLimits(
                status.getLimitBytes(), status.getAmps(), status.getSkewPercent(), status.getSoftLimitPercent());
    }

    public Limit ampQuota() {
        return globalSoft().dividedBy(amps);
    }

    public Limit ampSoft() {
        return ampQuota().percent(100 + skewPercent);
    }

    public Limit ampHard() {
        int percentOfQuota = 100 + skewPercent + softLimitPercent;
        boolean pastGlobal = percentOfQuota > amps * (100 + softLimitPercent);
        return unlimitedSkew() || pastGlobal ? globalHard() : ampQuota().percent(percentOfQuota);
    }

    public Limit globalSoft() {
        return Limit.of(limitBytes);
    }

    public Limit globalHard() {
        return globalSoft().percent(100 + softLimitPercent);
    }

    public boolean hasGlobalSoft() {
        return softLimitPercent > 0;
    }

    public boolean hasAmpSoft() {
        return hasGlobalSoft() && !unlimitedSkew();
    }

    public boolean unlimitedSkew() {
        return skewPercent == Contract.UNLIMITED_SKEW;
    }
}
