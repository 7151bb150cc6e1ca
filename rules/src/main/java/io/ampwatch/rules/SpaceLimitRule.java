package io.ampwatch.rules;

import static io.ampwatch.schemas.avro.Severity.CRITICAL;
import static io.ampwatch.schemas.avro.Severity.WARNING;

import io.ampwatch.rules.Finding.Level;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code space-limit}: the hottest AMP or the total is near a limit, will reach it, or did between two samples. */
final class SpaceLimitRule implements Rule {
    /** A forecast is far less steady than a level, so it must recede by a factor to count as calm. */
    private static final int CALM_FACTOR = 3;

    private final SpaceStatus space;
    private final Thresholds thresholds;
    private final Diagnosis diagnosis;
    private final SpaceLimits limits;

    SpaceLimitRule(SpaceStatus space, Thresholds thresholds, Diagnosis diagnosis) {
        this.space = space;
        this.thresholds = thresholds;
        this.diagnosis = diagnosis;
        limits = SpaceLimits.of(space);
    }

    @Override
    public String name() {
        return "space-limit";
    }

    @Override
    public Subject subject() {
        return Subject.of(space);
    }

    @Override
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        if (space.getLimitBytes() > 0 && !thresholds.ignore()) {
            addPresentUse(findings);
            addForecast(findings);
            addSpike(findings);
        }
        if (space.getAbort() != null && !thresholds.ignore()) {
            findings.add(Finding.event("aborted", CRITICAL));
        }
        return findings;
    }

    /**
     * No AMP limit is below an even share of its global twin, so an even spread raises just the global reasons. A
     * forecast that is on its way to clearing has no figures left to judge, and keeps the cause that it had.
     */
    @Override
    public Cause cause(List<String> reasons) {
        Forecast forecast = reasons.contains("forecast") ? space.getForecast() : null;
        Spike spike = reasons.contains("peak") ? space.getSpike() : null;
        if (reasons.stream().anyMatch(reason -> reason.startsWith("global-"))
                || (forecast != null && raisesGlobalReason(forecast.getUsedBytesWhenFull()))
                || (spike != null && raisesGlobalReason(spike.getTotalBytes()))) {
            return Cause.FULL;
        }
        boolean judged = (forecast != null || !reasons.contains("forecast")) && !reasons.equals(List.of("aborted"));
        return judged && space.getMissingAmps() == 0 ? Cause.SKEW : Cause.UNKNOWN;
    }

    @Override
    public String problem(Cause cause) {
        String missing = space.getMissingAmps() == 0
                ? ""
                : "; " + space.getMissingAmps() + " of " + space.getAmps() + " AMPs did not report";
        return AbortHistory.headline(space) + headline() + figures() + ". Cause: " + Names.label(cause) + missing
                + diagnosis.culprits() + AbortHistory.doubt(space);
    }

    @Override
    public String figures() {
        if (space.getLimitBytes() == 0) {
            return "its limit is 0";
        }
        return "AMP " + space.getHottestAmp() + " is at " + limits.ampHard().use(space.getHottestAmpBytes())
                + ", the total " + (space.getMissingAmps() > 0 ? "at least " : "at ")
                + limits.globalHard().use(space.getUsedBytes());
    }

    @Override
    public String remedy(Cause cause) {
        return diagnosis.sql(cause)
                + (space.getLimitBytes() == 0
                        ? "-- Its limit is 0: write elsewhere, or give it space.\n"
                        : new MoreRoom(space, thresholds, diagnosis.features()).sql(cause));
    }

    private void addPresentUse(List<Finding> findings) {
        long hottest = space.getHottestAmpBytes();
        long total = space.getUsedBytes();
        Limit amp = limits.ampHard();
        Limit global = limits.globalHard();
        findings.add(Finding.from("amp-hard-limit", CRITICAL, hottest, amp, 100));
        findings.add(Finding.from("global-hard-limit", CRITICAL, total, global, 100));
        if (limits.hasAmpSoft()) {
            findings.add(Finding.above("amp-soft-limit", WARNING, hottest, limits.ampSoft()));
        }
        if (limits.hasGlobalSoft()) {
            findings.add(Finding.above("global-soft-limit", WARNING, total, limits.globalSoft()));
        }
        findings.add(Finding.from("amp-near-limit", WARNING, hottest, amp, thresholds.nearPercent()));
        findings.add(Finding.from("global-near-limit", WARNING, total, global, thresholds.nearPercent()));
        if (thresholds.criticalPercent() < 100) {
            findings.add(Finding.from("amp-near-limit", CRITICAL, hottest, amp, thresholds.criticalPercent()));
            findings.add(Finding.from("global-near-limit", CRITICAL, total, global, thresholds.criticalPercent()));
        }
    }

    private void addForecast(List<Finding> findings) {
        Forecast forecast = space.getForecast();
        Level urgent = Level.CALM;
        Level coming = Level.CALM;
        if (forecast != null) {
            urgent = level(forecast, Duration.between(forecast.getActBy(), forecast.getFullAt()));
            coming = level(forecast, Duration.ofHours(thresholds.warnHours()));
        }
        double limit = limits.ampHard().approximately() + limits.globalHard().approximately();
        findings.add(new Finding("forecast", CRITICAL, urgent, limit, thresholds.pageMinutes(), 1));
        findings.add(new Finding("forecast", WARNING, coming, limit, thresholds.warnHours(), 1));
    }

    private Level level(Forecast forecast, Duration within) {
        Duration left = timeLeft(forecast);
        return Level.of(left.compareTo(within) <= 0, left.compareTo(within.multipliedBy(CALM_FACTOR)) <= 0);
    }

    private void addSpike(List<Finding> findings) {
        Spike spike = space.getSpike();
        if (spike == null) {
            return;
        }
        if (spike.getSharp()
                && limits.ampHard().percent(thresholds.peakCriticalPercent()).reachedBy(spike.getAmpBytes())) {
            findings.add(Finding.event("peak", CRITICAL));
        } else if (limits.ampHard().percent(thresholds.nearPercent()).reachedBy(spike.getAmpBytes())) {
            findings.add(Finding.event("peak", WARNING));
        }
    }

    private boolean raisesGlobalReason(long total) {
        return limits.globalHard().percent(thresholds.firstPercent()).reachedBy(total)
                || (limits.hasGlobalSoft() && limits.globalSoft().exceededBy(total));
    }

    private String headline() {
        Forecast forecast = space.getForecast();
        Spike spike = space.getSpike();
        if (space.getLimitBytes() == 0) {
            return "";
        }
        if (limits.ampHard().reachedBy(space.getHottestAmpBytes())
                || limits.globalHard().reachedBy(space.getUsedBytes())) {
            return "out of room, so writes fail. ";
        }
        String peak = spike == null
                ? ""
                : "AMP " + spike.getAmp() + " peaked at " + limits.ampHard().use(spike.getAmpBytes())
                        + " between two samples, so a job may have aborted. ";
        return forecast == null
                ? peak
                : "out of room in about " + Units.duration(timeLeft(forecast)) + " (" + Units.time(forecast.getFullAt())
                        + "). " + peak;
    }

    private Duration timeLeft(Forecast forecast) {
        return Duration.between(space.getSampledAt(), forecast.getFullAt());
    }
}
