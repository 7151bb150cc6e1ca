package io.ampwatch.rules;

import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.avro.SpaceStatus;

/** The limits that Teradata derives from a space's limit, its SKEW and the system's global soft limit. */
record SpaceLimits(long limitBytes, int amps, int skewPercent, int softLimitPercent) {
    static SpaceLimits of(SpaceStatus status) {
        return new SpaceLimits(
                status.getLimitBytes(), status.getAmps(), status.getSkewPercent(), status.getSoftLimitPercent());
    }

    Limit ampQuota() {
        return globalSoft().dividedBy(amps);
    }

    Limit ampSoft() {
        return ampQuota().percent(100 + skewPercent);
    }

    Limit ampHard() {
        int percentOfQuota = 100 + skewPercent + softLimitPercent;
        boolean pastGlobal = percentOfQuota > amps * (100 + softLimitPercent);
        return unlimitedSkew() || pastGlobal ? globalHard() : ampQuota().percent(percentOfQuota);
    }

    Limit globalSoft() {
        return Limit.of(limitBytes);
    }

    Limit globalHard() {
        return globalSoft().percent(100 + softLimitPercent);
    }

    boolean hasGlobalSoft() {
        return softLimitPercent > 0;
    }

    boolean hasAmpSoft() {
        return hasGlobalSoft() && !unlimitedSkew();
    }

    boolean unlimitedSkew() {
        return skewPercent == Contract.UNLIMITED_SKEW;
    }
}
