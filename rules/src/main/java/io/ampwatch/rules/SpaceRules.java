package io.ampwatch.rules;

import io.ampwatch.rules.forecast.Forecaster;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one sample does to the state of its space. */
record SpaceRules(Policy policy, SpaceWatch.Stores stores) {
    static SpaceState blank(SpaceStatus status) {
        return new SpaceState(
                status, Alerts.quiet(), Forecaster.blank(), Forecaster.blank(), null, null, null, 0.0, null);
    }

    /** Makes the status the state's latest, and gives the alerts that changed. */
    List<Alert> apply(SpaceState state, SpaceSample sample, SpaceStatus status) {
        Thresholds thresholds = thresholds(status);
        if (status.getAmps() != state.getStatus().getAmps()) {
            // The total's past still holds, but no AMP's does.
            state.setHottest(Forecaster.blank());
            state.setMarks(null);
        }
        if (status.getMissingAmps() == 0 && status.getLimitBytes() > 0) {
            Forecaster forecaster = new Forecaster(
                    Duration.ofMinutes(thresholds.pageMinutes()),
                    Duration.ofHours(thresholds.warnHours()),
                    !Policy.isDbcPerm(status.getDatabase(), status.getKind()));
            forecaster.update(state.getHottest(), state.getTotal(), status).ifPresent(status::setForecast);
        }
        Peaks.update(state, sample, status, Math.min(thresholds.nearPercent(), thresholds.peakCriticalPercent()));
        status.setIgnored(thresholds.ignore());
        SpaceStatus before = state.getStatus();
        state.setStatus(status);
        AbortHistory.carry(before, state);
        List<Alert> changed = new ArrayList<>();
        for (Rule rule : rules(before, status, thresholds)) {
            policy.alerts().apply(rule, state.getStanding()).ifPresent(changed::add);
        }
        return changed;
    }

    /** Only the limit rule, since the others count samples and this is no new one. */
    Optional<Alert> applyAbort(SpaceState state) {
        SpaceStatus space = state.getStatus();
        return policy.alerts()
                .apply(new SpaceLimitRule(space, thresholds(space), new Diagnosis(space, stores)), state.getStanding());
    }

    List<Alert> firing(SpaceState state) {
        return rules(state.getStatus(), state.getStatus(), thresholds(state.getStatus())).stream()
                .flatMap(rule -> policy.alerts().firing(rule, state.getStanding()).stream())
                .toList();
    }

    private Thresholds thresholds(SpaceStatus space) {
        return policy.of(space.getSystem(), space.getDatabase(), space.getKind());
    }

    private List<Rule> rules(SpaceStatus before, SpaceStatus space, Thresholds thresholds) {
        Diagnosis diagnosis = new Diagnosis(space, stores);
        return List.of(
                new SpaceLimitRule(space, thresholds, diagnosis),
                new SpaceSkewRule(space, thresholds, diagnosis),
                LeftoverSpoolRule.of(before, space, thresholds, stores.sessions()));
    }
}
