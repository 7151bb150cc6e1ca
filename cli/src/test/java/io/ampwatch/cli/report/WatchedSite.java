package io.ampwatch.cli.report;

import io.ampwatch.collector.simulator.Hierarchy;
import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.evaluation.EncodedStore;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.Plan;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.RuleType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A random site after a random time under watch, with its alerts as the console would show them. */
final class WatchedSite implements SpaceOutput {
    final long seed;
    final Hierarchy teradata;

    private final EncodedStore<SpaceState> spaces = new EncodedStore<>(SpaceState.class);
    private final EncodedStore<SystemState> systems = new EncodedStore<>(SystemState.class);
    private final Map<String, Alert> shown = new TreeMap<>();
    private final Policy policy;
    private final SpaceEvaluator evaluator;
    private final Duration interval;
    private Instant now = Instant.parse("2026-03-02T00:00:00Z");

    WatchedSite(long seed) {
        this.seed = seed;
        Random random = new Random(seed);
        RandomSite site = new RandomSite(random);
        teradata = site.teradata;
        policy = new Policy(system -> new DbsControl(site.softLimitPercent, false), List.of(), "runbook");
        SpaceStores stores = new SpaceStores(
                spaces,
                systems,
                new EncodedStore<>(RoundTotals.class),
                new MemoryStore<>(),
                new MemoryStore<>(),
                new MemoryStore<>(),
                new MemoryStore<>());
        evaluator = new SpaceEvaluator(stores, policy, this);
        interval = Duration.ofMinutes(random.nextBoolean() ? 5 : 60);
        for (int rounds = 1 + random.nextInt(10); rounds > 0; rounds--) {
            site.step();
            sampleAfter(interval);
        }
    }

    void sampleAfter(Duration time) {
        now = now.plus(time);
        teradata.round(now, interval, event -> evaluator.take(event, now));
    }

    List<Alert> firing() {
        return List.copyOf(shown.values());
    }

    List<Alert> limitAlerts() {
        return firing().stream()
                .filter(alert -> alert.getRule().equals(RuleType.SPACE_LIMIT.label()))
                .toList();
    }

    Plan plan() {
        return Plan.of(spaces.all().toList(), policy, systems.all().findFirst().orElseThrow());
    }

    @Override
    public void alert(Alert alert) {
        shown.compute(alert.getId(), (id, old) -> alert.getState() == AlertState.FIRING ? alert : null);
    }

    @Override
    public void current(Alert alert) {
        shown.replace(alert.getId(), alert);
    }
}
