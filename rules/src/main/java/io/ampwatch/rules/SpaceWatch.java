package io.ampwatch.rules;

import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SystemState;
import java.time.Instant;
import java.util.List;

/**
 * Applies every rule to telemetry that satisfies the {@link Contract}. The service and {@code check} both decide
 * here. A {@link Refusal} leaves the stores untouched.
 */
public final class SpaceWatch {
    private final Store<SpaceState> spaces;
    private final Policy policy;
    private final Verdicts out;
    private final SpaceRules rules;
    private final Systems systems;

    public SpaceWatch(
            Store<SpaceState> spaces,
            Store<SystemState> systems,
            Store<RoundTotals> rounds,
            Policy policy,
            Verdicts out) {
        this.spaces = spaces;
        this.policy = policy;
        this.out = out;
        rules = new SpaceRules(policy);
        this.systems = new Systems(systems, rounds, new DroppedSpaces(spaces, policy.alerts(), out), policy, out);
    }

    /** Only silence goes by the time of arrival. */
    public void take(SpaceEvent event, Instant arrival) {
        if (event.getEvent() instanceof SpaceSample sample) {
            judge(event.getSystem(), sample);
        } else if (event.getEvent() instanceof RoundEnd round) {
            systems.endRound(event.getSystem(), round, arrival);
        } else {
            systems.tick(event.getSystem(), arrival);
        }
    }

    /** The systems for which a tick would now change something, if the watch has been running since the given time. */
    public List<String> awaitingTick(Instant now, Instant since) {
        return systems.awaitingTick(now, since);
    }

    /** The alerts that fire for a space, worded with its latest figures. */
    public List<Alert> firing(SpaceState space) {
        return rules.firing(space);
    }

    /** The same for {@code system-space}. */
    public List<Alert> firing(SystemState system) {
        return systems.firing(system);
    }

    private void judge(String system, SpaceSample sample) {
        String key = Names.spaceKey(system, sample.getDatabase(), sample.getKind());
        SpaceStatus status = Figures.of(
                system,
                sample,
                Spread.of(sample, sample.getUsedBytes()),
                sample.getSkewPercent(),
                policy.softLimitPercent(system));
        SpaceState state = spaces.get(key);
        if (state != null && !supersedes(status, state.getStatus())) {
            out.ignored();
            return;
        }
        if (state == null || status.getSampledAt().isAfter(state.getStatus().getSampledAt())) {
            systems.count(system, sample, state == null);
        }
        state = state == null ? SpaceRules.blank(status) : state;
        List<Alert> alerts = rules.apply(state, sample, status);
        spaces.put(key, state);
        out.status(status);
        alerts.forEach(out::alert);
    }

    private static boolean supersedes(SpaceStatus sample, SpaceStatus latest) {
        int order = sample.getSampledAt().compareTo(latest.getSampledAt());
        return order > 0 || (order == 0 && sample.getMissingAmps() < latest.getMissingAmps());
    }
}
