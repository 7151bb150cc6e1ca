package io.ampwatch.rules;

import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.ReasonState;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SystemState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * Applies every space rule to telemetry that satisfies the {@link Contract}. The service and {@code check} both
 * decide here. A {@link Refusal} leaves the stores untouched.
 */
public final class SpaceWatch {
    private static final List<SpaceRule> RULES = List.of(new SpaceLimitRule(), new SpaceSkewRule());
    private static final int MAX_SPACES = Contract.MAX_DATABASES * SpaceKind.values().length;

    /** A space's new figures, and its alerts whose state, severity, reasons or cause changed. */
    public record Verdict(SpaceStatus status, List<Alert> alerts) {}

    private final Store<SpaceState> spaces;
    private final Store<SystemState> systems;
    private final ToIntFunction<String> softLimitPercent;

    public SpaceWatch(Store<SpaceState> spaces, Store<SystemState> systems, ToIntFunction<String> softLimitPercent) {
        this.spaces = spaces;
        this.systems = systems;
        this.softLimitPercent = softLimitPercent;
    }

    /** Empty for a sample that is older than the space's latest, or as old and no fuller. */
    public Optional<Verdict> judge(String system, SpaceSample sample) {
        String key = Names.spaceKey(system, sample.getDatabase(), sample.getKind());
        SpaceStatus status = Figures.of(system, sample, softLimitPercent.applyAsInt(system));
        SpaceState before = spaces.get(key);
        if (before == null) {
            countNewSpace(system);
            before = new SpaceState(status, Map.of(), Map.of());
        } else if (!supersedes(status, before.getStatus())) {
            return Optional.empty();
        }
        SpaceState after = new SpaceState(status, new HashMap<>(), new HashMap<>());
        List<Alert> alerts = new ArrayList<>();
        for (SpaceRule rule : RULES) {
            apply(rule, before, after).ifPresent(alerts::add);
        }
        spaces.put(key, after);
        return Optional.of(new Verdict(status, alerts));
    }

    public void endRound(String system, RoundEnd round) {
        SystemState state = systemState(system);
        RoundEnd latest = state.getRound();
        if (latest == null || round.getSampledAt().isAfter(latest.getSampledAt())) {
            systems.put(Names.fold(system), new SystemState(system, state.getSpaces(), round));
        }
    }

    /** The alerts that fire for a space, worded with its latest figures. */
    public static List<Alert> firing(SpaceState space) {
        List<Alert> alerts = new ArrayList<>();
        for (SpaceRule rule : RULES) {
            OpenAlert open = space.getAlerts().get(rule.name());
            if (open != null) {
                alerts.add(Alerts.firing(rule, space.getStatus(), open));
            }
        }
        return alerts;
    }

    private static Optional<Alert> apply(SpaceRule rule, SpaceState before, SpaceState after) {
        SpaceStatus status = after.getStatus();
        List<Finding> holding = new ArrayList<>();
        for (Finding finding : rule.findings(status)) {
            ReasonState reason = Reasons.next(before.getReasons().get(finding.reason()), finding, status);
            if (reason != null) {
                after.getReasons().put(finding.reason(), reason);
            }
            if (Reasons.holds(finding, reason)) {
                holding.add(finding);
            }
        }
        OpenAlert was = before.getAlerts().get(rule.name());
        if (holding.isEmpty()) {
            return Optional.ofNullable(was).map(open -> Alerts.resolved(rule, status, open));
        }
        OpenAlert open = Alerts.open(rule, status, holding, was);
        after.getAlerts().put(rule.name(), open);
        return Objects.equals(open, was) ? Optional.empty() : Optional.of(Alerts.firing(rule, status, open));
    }

    private static boolean supersedes(SpaceStatus sample, SpaceStatus latest) {
        int order = sample.getSampledAt().compareTo(latest.getSampledAt());
        return order > 0 || (order == 0 && sample.getMissingAmps() < latest.getMissingAmps());
    }

    private void countNewSpace(String system) {
        SystemState state = systemState(system);
        if (state.getSpaces() >= MAX_SPACES) {
            throw new Refusal("the system " + Refusal.quote(system) + " has over " + MAX_SPACES + " spaces, which is "
                    + Contract.MAX_DATABASES + " databases");
        }
        systems.put(Names.fold(system), new SystemState(system, state.getSpaces() + 1, state.getRound()));
    }

    private SystemState systemState(String system) {
        return Objects.requireNonNullElseGet(systems.get(Names.fold(system)), () -> new SystemState(system, 0, null));
    }
}
