package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.AlertLifeCycle;
import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.forecast.DailyExtremes;
import io.ampwatch.rules.forecast.Forecaster;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.remedies.Diagnosis;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.contract.Contract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** What one sample does to the state of its space. */
public record SpaceRules(Policy policy, SpaceStores stores) {
    public static SpaceState blank(SpaceStatus status) {
        return new SpaceState(
                status,
                AlertLifeCycle.quiet(),
                Forecaster.blank(),
                Forecaster.blank(),
                null,
                null,
                null,
                0.0,
                null,
                false,
                null,
                null,
                null,
                null,
                null,
                null,
                0L,
                0L);
    }

    /** Makes the status the state's latest, and gives the alerts that changed. */
    public List<Alert> apply(SpaceState state, SpaceSample sample, SpaceStatus status) {
        Thresholds thresholds = thresholds(status);
        if (status.getAmps() != state.getStatus().getAmps()) {
            // The total's past still holds, but no AMP's does.
            state.setHottest(Forecaster.blank());
            state.setMarks(null);
        }
        if (canForecast(status)) {
            forecaster(status, thresholds).update(state, status).ifPresent(status::setForecast);
        }
        Peaks.update(
                state,
                sample,
                status,
                Math.min(thresholds.fill().nearPercent(), thresholds.fill().peakCriticalPercent()));
        PeakSpreads.update(state, sample, status);
        status.setIgnored(thresholds.ignore());
        SpaceStatus before = state.getStatus();
        state.setStatus(status);
        state.setSkewUnknown(sample.getSkewPercent() == Contract.UNKNOWN_SKEW);
        AbortHistory.carry(before, state);
        return judge(state, before, LeftoverSpoolRule.of(before, status, stores.sessions()), policy.alerts()::apply);
    }

    /** Lets the forecast learn from a sample of a known space that is too old to be judged. */
    public void learnLate(SpaceStatus status) {
        if (canForecast(status)) {
            extremes().late(status);
        }
    }

    /** Judges the latest sample once more, under the present configuration. Its forecast stays until the next. */
    public List<Alert> applyAgain(SpaceState state) {
        SpaceStatus status =
                SpaceStatuses.under(policy.softLimitPercent(state.getStatus().getSystem()), state.getStatus());
        status.setIgnored(thresholds(status).ignore());
        state.setStatus(status);
        return judge(state, status, LeftoverSpoolRule.unchanged(status), policy.alerts()::applyAgain);
    }

    /** Renews the forecast of the latest sample, if the soft limit is not the one that it was made for. */
    public void forecastAgain(SpaceState state) {
        SpaceStatus latest = state.getStatus();
        int softLimitPercent = policy.softLimitPercent(latest.getSystem());
        if (softLimitPercent != latest.getSoftLimitPercent() && canForecast(latest)) {
            latest.setForecast(forecaster(latest, thresholds(latest))
                    .again(state, SpaceStatuses.under(softLimitPercent, latest))
                    .orElse(null));
        }
    }

    /** Only the limit rule, since the others count samples and this is no new one. */
    public Optional<Alert> applyAbort(SpaceState state) {
        SpaceStatus space = state.getStatus();
        return policy.alerts().apply(new SpaceLimitRule(state, thresholds(space), policy, stores), state.getStanding());
    }

    public List<Alert> firing(SpaceState state) {
        if (state.getStanding().getAlerts().isEmpty()) {
            return List.of();
        }
        return rules(state, state.getStatus(), LeftoverSpoolRule.unchanged(state.getStatus())).stream()
                .flatMap(rule -> policy.alerts().firing(rule, state.getStanding()).stream())
                .toList();
    }

    private List<Alert> judge(
            SpaceState state, SpaceStatus before, Rule leftover, BiFunction<Rule, Standing, Optional<Alert>> apply) {
        if (state.getStatus().getIgnored()) {
            return policy.alerts().end(Subject.of(state.getStatus()), state.getStanding(), Ending.IGNORED);
        }
        List<Alert> changed = new ArrayList<>();
        for (Rule rule : rules(state, before, leftover)) {
            apply.apply(rule, state.getStanding()).ifPresent(changed::add);
        }
        return changed;
    }

    private static boolean canForecast(SpaceStatus space) {
        return space.getMissingAmps() == 0 && space.getLimitBytes() > 0;
    }

    private Forecaster forecaster(SpaceStatus space, Thresholds thresholds) {
        return new Forecaster(
                Duration.ofMinutes(thresholds.notice().pageMinutes()),
                Duration.ofHours(thresholds.notice().warnHours()),
                !Policy.isDbcPerm(space.getDatabase(), space.getKind()),
                extremes());
    }

    private DailyExtremes extremes() {
        return new DailyExtremes(stores.extremes());
    }

    private Thresholds thresholds(SpaceStatus space) {
        return policy.of(space.getSystem(), space.getDatabase(), space.getKind());
    }

    private List<Rule> rules(SpaceState state, SpaceStatus before, Rule leftover) {
        SpaceStatus space = state.getStatus();
        Thresholds thresholds = thresholds(space);
        Diagnosis diagnosis = new Diagnosis(space, stores);
        return List.of(
                new SpaceLimitRule(state, before, thresholds, policy, stores),
                new SpaceSkewRule(space, thresholds, diagnosis),
                new PeakPinnedRule(state),
                leftover);
    }
}
