package io.ampwatch.cli.report;

import io.ampwatch.rules.space.HighestPeak;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The state of one system's spaces, worst first, and the alerts about the system as a whole. */
public record SpaceResults(List<Ranked> ranked, List<Alert> systemAlerts) {
    private static final int QUIET_SPACES_SHOWN = 10;

    /** The ranks of spaces with an alert are the exit statuses of their severities. */
    private static final int OK = -1;

    private static final int IGNORED = -2;

    /** A space with its gravest alert, and its highest peak if that is known. */
    record Space(SpaceStatus status, Optional<Alert> alert, Optional<HighestPeak> peak) {
        String state() {
            return alert.map(firing -> firing.getSeverity().name()).orElse(status.getIgnored() ? "ignored" : "ok");
        }
    }

    /** What a space is sorted by. The rest is looked up again when it is shown, so that all spaces fit in the heap. */
    record Ranked(int rank, double fill, long sampledAtMillis, Supplier<Space> lookUp) {
        static Ranked of(Space space, Supplier<Space> lookUp) {
            return new Ranked(
                    space.alert()
                            .map(alert -> exitStatus(alert.getSeverity()))
                            .orElse(space.status().getIgnored() ? IGNORED : OK),
                    Objects.requireNonNullElse(space.status().getFill(), -1.0),
                    space.status().getSampledAt().toEpochMilli(),
                    lookUp);
        }
    }

    public SpaceResults {
        ranked = ranked.stream()
                .sorted(Comparator.comparingInt(Ranked::rank)
                        .thenComparingDouble(Ranked::fill)
                        .reversed())
                .toList();
    }

    public static SpaceResults of(WhatIf system, WhatIf.Change change) {
        return new SpaceResults(
                system.outcomes(change).stream()
                        .map(outcome -> new Space(outcome.status(), outcome.alert(), Optional.empty()))
                        .map(space -> Ranked.of(space, () -> space))
                        .toList(),
                List.of());
    }

    public Stream<Alert> alerts() {
        return Stream.concat(systemAlerts.stream(), spaces().limit(firing()).flatMap(space -> space.alert().stream()));
    }

    public int exitStatus() {
        return ranks().reduce(0, Math::max);
    }

    Stream<Space> spaces() {
        return ranked.stream().map(space -> space.lookUp().get());
    }

    /** The status that was sampled last. There must be one. */
    SpaceStatus latest() {
        return Collections.max(ranked, Comparator.comparingLong(Ranked::sampledAtMillis))
                .lookUp()
                .get()
                .status();
    }

    int size() {
        return ranked.size();
    }

    /** Every space with an alert, and the fullest without. */
    List<Space> shown(boolean all) {
        return spaces().limit(all ? size() : firing() + QUIET_SPACES_SHOWN).toList();
    }

    String tally() {
        return count(exitStatus(Severity.CRITICAL)) + " critical, " + count(exitStatus(Severity.WARNING)) + " warning, "
                + count(exitStatus(Severity.INFO)) + " info, " + count(OK) + " ok";
    }

    private long firing() {
        return ranked.stream().filter(space -> space.rank() > OK).count();
    }

    private long count(int rank) {
        return ranks().filter(other -> other == rank).count();
    }

    private IntStream ranks() {
        return IntStream.concat(
                systemAlerts.stream().mapToInt(alert -> exitStatus(alert.getSeverity())),
                ranked.stream().mapToInt(Ranked::rank));
    }

    public static int exitStatus(Severity severity) {
        return switch (severity) {
            case INFO -> 0;
            case WARNING -> 1;
            case CRITICAL -> 2;
        };
    }
}
