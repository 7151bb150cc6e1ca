package io.ampwatch.rules.space;

import static io.ampwatch.schemas.avro.Severity.CRITICAL;
import static io.ampwatch.schemas.avro.Severity.WARNING;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Finding.Level;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.forecast.Forecaster;
import io.ampwatch.rules.limits.Limit;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.remedies.Diagnosis;
import io.ampwatch.rules.remedies.LimitRemedy;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import io.ampwatch.schemas.names.RuleType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** {@code space-limit}: the hottest AMP or the total is near a limit, will reach it, or did between two samples. */
final class SpaceLimitRule implements Rule {
    /** A forecast is far less steady than a level, so it must recede by a factor to count as calm. */
    private static final int CALM_FACTOR = 3;

    /** Hashing alone leaves a spread this uneven. */
    private static final int EVEN_SKEW_FACTOR = 5;

    private final SpaceState state;
    private final SpaceStatus before;
    private final SpaceStatus space;
    private final Policy policy;
    private final SpaceStores stores;
    private final Thresholds thresholds;

    private final SpaceLimits limits;

    /** For figures that are no news, or that have no sample before them. */
    SpaceLimitRule(SpaceState state, Thresholds thresholds, Policy policy, SpaceStores stores) {
        this(state, state.getStatus(), thresholds, policy, stores);
    }

    SpaceLimitRule(SpaceState state, SpaceStatus before, Thresholds thresholds, Policy policy, SpaceStores stores) {
        this.before = before;
        this.state = state;
        space = state.getStatus();
        this.policy = policy;
        this.stores = stores;
        this.thresholds = thresholds;

        limits = SpaceLimits.of(space);
    }

    @Override
    public RuleType type() {
        return RuleType.SPACE_LIMIT;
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
            findings.add(StoppedLoad.finding(before, space, thresholds.fill()));
        } else if (!thresholds.ignore()) {
            findings.add(new Finding("zero-limit", WARNING, Level.of(space.getUsedBytes() > 0, false), 0, 0, 1));
        }
        if (space.getAbort() != null && !thresholds.ignore()) {
            findings.add(Finding.event("aborted", CRITICAL));
        }
        return findings;
    }

    /**
     * The cause is skew only if an even spread would leave the space clear of its threshold. An alert on its way to
     * clearing has nothing left to explain, so its cause is unknown here, and it keeps the one that it had.
     */
    @Override
    public Cause cause(List<String> reasons) {
        Forecast forecast = reasons.contains("forecast") ? space.getForecast() : null;
        Spike spike = reasons.contains("peak") ? space.getSpike() : null;
        long total = LongStream.of(
                        space.getUsedBytes(),
                        forecast == null ? 0 : forecast.getUsedBytesWhenFull(),
                        spike == null ? 0 : spike.getTotalBytes())
                .max()
                .orElseThrow();
        if (isNear(total, limits.globalHard(), limits.hasGlobalSoft() ? limits.globalSoft() : null)) {
            return Cause.FULL;
        }
        return space.getMissingAmps() > 0 ? Cause.UNKNOWN : causeOfHottestAmp(forecast, spike);
    }

    @Override
    public Wording wording() {
        return new SpaceLimitWording(
                space, state.getBasis(), limits, new Diagnosis(space, stores), new LimitRemedy(state, policy, stores));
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
        findings.add(Finding.from(
                "amp-near-limit", WARNING, hottest, amp, thresholds.fill().nearPercent()));
        findings.add(Finding.from(
                "global-near-limit", WARNING, total, global, thresholds.fill().nearPercent()));
        if (thresholds.fill().criticalPercent() < 100) {
            findings.add(Finding.from(
                    "amp-near-limit", CRITICAL, hottest, amp, thresholds.fill().criticalPercent()));
            findings.add(Finding.from(
                    "global-near-limit",
                    CRITICAL,
                    total,
                    global,
                    thresholds.fill().criticalPercent()));
        }
    }

    private void addForecast(List<Finding> findings) {
        Forecast forecast = space.getForecast();
        Level urgent = Level.CALM;
        Level coming = Level.CALM;
        if (forecast != null) {
            urgent = level(forecast, Duration.between(forecast.getActBy(), forecast.getFullAt()));
            long interval = state.getBasis() == null ? 0 : state.getBasis().getIntervalMillis();
            coming = level(
                    forecast,
                    Forecaster.horizon(Duration.ofHours(thresholds.notice().warnHours()), interval));
        }
        double limit = limits.ampHard().approximately() + limits.globalHard().approximately();
        findings.add(new Finding(
                "forecast", CRITICAL, urgent, limit, thresholds.notice().pageMinutes(), 1));
        findings.add(new Finding(
                "forecast", WARNING, coming, limit, thresholds.notice().warnHours(), 1));
    }

    private Level level(Forecast forecast, Duration within) {
        Duration left = Duration.between(space.getSampledAt(), forecast.getFullAt());
        return Level.of(left.compareTo(within) <= 0, left.compareTo(within.multipliedBy(CALM_FACTOR)) <= 0);
    }

    private void addSpike(List<Finding> findings) {
        Spike spike = space.getSpike();
        if (spike == null) {
            return;
        }
        if (spike.getSharp()
                && limits.ampHard()
                        .percent(thresholds.fill().peakCriticalPercent())
                        .reachedBy(spike.getAmpBytes())) {
            findings.add(Finding.event("peak", CRITICAL));
        } else if (limits.ampHard().percent(thresholds.fill().nearPercent()).reachedBy(spike.getAmpBytes())) {
            findings.add(Finding.event("peak", WARNING));
        }
    }

    private Cause causeOfHottestAmp(@Nullable Forecast forecast, @Nullable Spike spike) {
        if (spike != null
                || isNear(
                        space.getHottestAmpBytes(), limits.ampHard(), limits.hasAmpSoft() ? limits.ampSoft() : null)) {
            return Cause.SKEW;
        }
        if (forecast == null) {
            return Cause.UNKNOWN;
        }
        return requireNonNullElse(space.getSkewFactor(), 0.0) < EVEN_SKEW_FACTOR ? Cause.FULL : Cause.SKEW;
    }

    /** Whether so many bytes would keep a reason from clearing. */
    private boolean isNear(long bytes, Limit hard, @Nullable Limit soft) {
        return hard.percent(thresholds.fill().firstPercent() - Finding.CALM_POINTS)
                        .exceededBy(bytes)
                || (soft != null && soft.percent(100 - Finding.CALM_POINTS).exceededBy(bytes));
    }
}
