package io.ampwatch.rules.space;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.Diagnosis;
import io.ampwatch.rules.remedies.LimitRemedy;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.ForecastBasis;
import io.ampwatch.schemas.avro.LoggedAbort;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The words of {@code space-limit}. */
record SpaceLimitWording(
        SpaceStatus space, @Nullable ForecastBasis basis, SpaceLimits limits, Diagnosis diagnosis, LimitRemedy change)
        implements Wording {
    @Override
    public String problem(Cause cause) {
        String missing = space.getMissingAmps() == 0
                ? ""
                : "; " + space.getMissingAmps() + " of " + space.getAmps() + " AMPs did not report";
        return abort() + headline() + figures() + ". Cause: " + Names.label(cause) + missing + diagnosis.culprits(cause)
                + doubt();
    }

    @Override
    public String figures() {
        if (space.getLimitBytes() == 0) {
            return space.getUsedBytes() == 0
                    ? "its limit is 0"
                    : "it holds " + Units.bytes(space.getUsedBytes()) + " against a limit of 0, so writes fail";
        }
        return "AMP " + space.getHottestAmp() + " is at " + limits.ampHard().use(space.getHottestAmpBytes())
                + ", the total " + (space.getMissingAmps() > 0 ? "at least " : "at ")
                + limits.globalHard().use(space.getUsedBytes());
    }

    @Override
    public String remedy(Cause cause) {
        return diagnosis.sql(cause)
                + (space.getLimitBytes() == 0 && space.getUsedBytes() == 0
                        ? "-- Its limit is 0: write elsewhere, or give it space.\n"
                        : change.sql(cause));
    }

    /** A spike comes first, since the figures that follow are those of whichever AMP is the hottest now. */
    private String headline() {
        Spike spike = space.getSpike();
        if (space.getLimitBytes() == 0) {
            return "";
        }
        if (limits.ampHard().reachedBy(space.getHottestAmpBytes())
                || limits.globalHard().reachedBy(space.getUsedBytes())) {
            return "out of room, so writes fail. ";
        }
        return spike == null
                ? outlook()
                : "AMP " + spike.getAmp() + " peaked at " + limits.ampHard().use(spike.getAmpBytes())
                        + " between two samples, so a job may have aborted. Now " + outlook();
    }

    private String outlook() {
        Forecast forecast = space.getForecast();
        if (limits.ampHard().isAlmostReachedBy(space.getHottestAmpBytes())
                || limits.globalHard().isAlmostReachedBy(space.getUsedBytes())) {
            return "almost out of room, so a load may have stopped. " + unlikeTheUsual();
        }
        return forecast == null
                ? ""
                : "out of room in about " + Units.duration(Duration.between(space.getSampledAt(), forecast.getFullAt()))
                        + " (" + Units.time(forecast.getFullAt()) + "). " + unlikeTheUsual();
    }

    /** Why the growth is not taken for routine, if there is a forecast. */
    private String unlikeTheUsual() {
        if (space.getForecast() == null || basis == null) {
            return "";
        }
        Instant purgeDue = basis.getPurgeDue();
        Double stop = basis.getUsualFill();
        if (Policy.isDbcPerm(space.getDatabase(), space.getKind())) {
            return "No growth of DBC counts as routine. ";
        }
        if (purgeDue != null) {
            return purgeDue.isAfter(space.getSampledAt())
                    ? "Its next purge is due by " + Units.time(purgeDue) + ", too late to wait for. "
                    : "The purge that was due by " + Units.time(purgeDue) + " has not come. ";
        }
        if (stop == null) {
            return "It is not known to stop or be purged. ";
        }
        if (stop < requireNonNullElse(space.getFill(), 0.0)) {
            return "It normally stops at " + Units.percent(stop) + ". ";
        }
        return "Its usual climb would end at " + Units.percent(stop) + (stop < 1 ? ", too near the limit. " : ". ");
    }

    private String abort() {
        return Optional.ofNullable(space.getAbort())
                .map(LoggedAbort::getAbort)
                .map(abort -> "a request of " + abort.getUser() + " (session " + abort.getSessionNo()
                        + ") aborted with error " + abort.getErrorCode() + " at " + Units.time(abort.getAt()) + "; ")
                .orElse("");
    }

    /** A sentence for an abort that the computed limit does not explain, once a sample from after it has come. */
    private String doubt() {
        LoggedAbort logged = space.getAbort();
        if (logged == null
                || space.getLimitBytes() == 0
                || logged.getHighestFill() * 100 >= 100 - Finding.CALM_POINTS
                || space.getSampledAt().isBefore(logged.getAbort().getAt())) {
            return "";
        }
        return ". No more than " + Units.percent(logged.getHighestFill())
                + " of the computed limit was seen in use, so "
                + (space.getSoftLimitPercent() > 0
                        ? "the configured soft limit of " + space.getSoftLimitPercent() + "% may be wrong"
                        : "the peaks were reset, the limit was raised, or the AMP's disks are full");
    }
}
