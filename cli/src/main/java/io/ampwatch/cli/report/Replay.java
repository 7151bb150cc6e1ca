package io.ampwatch.cli.report;

import io.ampwatch.rules.MemoryStore;
import io.ampwatch.rules.SpaceWatch;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the service's rules over a file's samples, in memory. */
public final class Replay {
    private static final Comparator<SpaceState> WORST_FIRST = Comparator.comparingInt(
                    (SpaceState space) -> severity(space).map(Replay::status).orElse(-1))
            .thenComparing(space -> Objects.requireNonNullElse(space.getStatus().getFill(), -1.0))
            .reversed();

    private final MemoryStore<SpaceState> spaces = new MemoryStore<>();
    private final SpaceWatch watch;
    private final Consumer<Alert> transitions;

    /** {@code transitions} gets each change of an alert's state or severity. */
    public Replay(int softLimitPercent, Consumer<Alert> transitions) {
        this.transitions = transitions;
        watch = new SpaceWatch(spaces, new MemoryStore<>(), system -> softLimitPercent);
    }

    public void take(SpaceEvent event) {
        if (event.getEvent() instanceof SpaceSample sample) {
            watch.judge(event.getSystem(), sample).stream()
                    .flatMap(verdict -> verdict.alerts().stream())
                    .filter(alert -> alert.getAt().equals(sample.getSampledAt()))
                    .forEach(transitions);
        }
    }

    /** Worst first: by severity, then by fill. */
    public List<SpaceState> spaces() {
        return spaces.all().stream().sorted(WORST_FIRST).toList();
    }

    public int exitStatus() {
        return spaces.all().stream()
                .flatMap(space -> severity(space).stream())
                .mapToInt(Replay::status)
                .max()
                .orElse(0);
    }

    static Optional<Severity> severity(SpaceState space) {
        return space.getAlerts().values().stream().map(OpenAlert::getSeverity).max(Comparator.naturalOrder());
    }

    private static int status(Severity severity) {
        return switch (severity) {
            case INFO -> 0;
            case WARNING -> 1;
            case CRITICAL -> 2;
        };
    }
}
