package io.ampwatch.cli.report;

import io.ampwatch.rules.MemoryStore;
import io.ampwatch.rules.Policy;
import io.ampwatch.rules.SpaceWatch;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Consumer;

/** Runs the service's rules over a file's rounds, in memory. */
public final class Replay {
    private final MemoryStore<SpaceState> spaces = new MemoryStore<>();
    private final MemoryStore<SystemState> systems = new MemoryStore<>();
    private final SpaceWatch watch;
    private long rounds;

    /** {@code transitions} gets each change of an alert's state or severity. */
    public Replay(Policy policy, Consumer<Alert> transitions) {
        watch = new SpaceWatch(spaces, systems, new MemoryStore<>(), policy, alert -> {
            if (alert.getAt().equals(alert.getSampledAt())) {
                transitions.accept(alert);
            }
        });
    }

    public void take(SpaceEvent event) {
        rounds += event.getEvent() instanceof RoundEnd ? 1 : 0;
        watch.take(event, Instant.EPOCH);
    }

    public long rounds() {
        return rounds;
    }

    /** Where a limit alert fires, a space's skew alert would only repeat its diagnosis. */
    public Verdict verdict() {
        return new Verdict(
                spaces.all().stream()
                        .map(space -> new Verdict.Space(
                                space.getStatus(),
                                watch.firing(space).stream().max(Comparator.comparing(Alert::getSeverity))))
                        .toList(),
                systems.all().stream()
                        .flatMap(system -> watch.firing(system).stream())
                        .toList());
    }
}
