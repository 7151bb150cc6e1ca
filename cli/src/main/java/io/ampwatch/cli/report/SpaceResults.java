package io.ampwatch.cli.report;

import io.ampwatch.rules.space.HighestPeak;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The state of one system's spaces, worst first, and the alerts about the system as a whole. */
public record SpaceResults(List<Space> spaces, List<Alert> systemAlerts) {
    private static final int QUIET_SPACES_SHOWN = 10;

    /** A space with its gravest alert, and its highest peak if that is known. */
    record Space(SpaceStatus status, Optional<Alert> alert, Optional<HighestPeak> peak) {
        int rank() {
            return alert.map(SpaceResults::exitStatus).orElse(status.getIgnored() ? -2 : -1);
        }

        String state() {
            return alert.map(firing -> firing.getSeverity().name()).orElse(status.getIgnored() ? "ignored" : "ok");
        }
    }

    public SpaceResults {
        spaces = spaces.stream()
                .sorted(Comparator.comparingInt(Space::rank)
                        .thenComparing(space ->
                                Objects.requireNonNullElse(space.status().getFill(), -1.0))
                        .reversed())
                .toList();
    }

    public static SpaceResults of(WhatIf system, WhatIf.Change change) {
        return new SpaceResults(
                system.outcomes(change).stream()
                        .map(outcome -> new Space(outcome.status(), outcome.alert(), Optional.empty()))
                        .toList(),
                List.of());
    }

    public Stream<Alert> alerts() {
        return Stream.concat(systemAlerts.stream(), spaces.stream().flatMap(space -> space.alert().stream()));
    }

    public int exitStatus() {
        return alerts().mapToInt(SpaceResults::exitStatus).max().orElse(0);
    }

    /** Every space with an alert, and the fullest without. */
    List<Space> shown(boolean all) {
        long firing = spaces.stream().filter(space -> space.alert().isPresent()).count();
        return all ? spaces : spaces.stream().limit(firing + QUIET_SPACES_SHOWN).toList();
    }

    String tally() {
        return count(Severity.CRITICAL) + " critical, " + count(Severity.WARNING) + " warning, " + count(Severity.INFO)
                + " info, "
                + spaces.stream().filter(space -> space.state().equals("ok")).count() + " ok";
    }

    private long count(Severity severity) {
        return alerts().filter(alert -> alert.getSeverity() == severity).count();
    }

    private static int exitStatus(Alert alert) {
        return switch (alert.getSeverity()) {
            case INFO -> 0;
            case WARNING -> 1;
            case CRITICAL -> 2;
        };
    }
}
