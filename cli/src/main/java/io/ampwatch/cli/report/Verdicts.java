package io.ampwatch.cli.report;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.capacity.CapacityWarnings;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.space.HighestPeak;
import io.ampwatch.rules.tables.TableEvaluator;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.CapacityState;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The alerts that fire in a snapshot, in their latest words. */
public final class Verdicts {
    private final Snapshot snapshot;
    private final SpaceEvaluator spaceEvaluator;
    private final TableEvaluator tableEvaluator;

    public Verdicts(Snapshot snapshot, Policy policy) {
        this.snapshot = snapshot;
        spaceEvaluator = new SpaceEvaluator(snapshot.spaceStores(), policy, alert -> {});
        tableEvaluator = new TableEvaluator(snapshot.tableStores(), policy, alert -> {});
    }

    public SpaceResults spaces() {
        return new SpaceResults(
                snapshot.spaceStates().map(this::ranked).toList(),
                Stream.concat(systemAlerts().stream(), capacityWarnings().filter(this::hasNoSpace))
                        .toList());
    }

    public TableResults tables() {
        return new TableResults(
                snapshot.systemTables(),
                () -> snapshot.tableStates().map(TableState::getStatus),
                table -> tableEvaluator.firing(
                        requireNonNull(snapshot.tableStores().tables().get(Names.tableKey(table)))));
    }

    /** All that fire: those of spaces and of the system in time order, and then those of tables by name. */
    public Stream<Alert> firing() {
        List<Alert> ofSpaces = Stream.concat(
                        snapshot.spaceStates().flatMap(space -> spaceEvaluator.firing(space).stream()),
                        Stream.concat(systemAlerts().stream(), capacityWarnings()))
                .sorted(Comparator.comparing(Alert::getAt))
                .toList();
        return Stream.concat(
                ofSpaces.stream(), snapshot.tableStates().flatMap(table -> tableEvaluator.firing(table).stream()));
    }

    /** Gives a transition with the words that later rows of the same time added to it, such as its culprits. */
    public Alert lastWording(Alert alert) {
        String database = alert.getDatabase();
        Stream<Alert> firing = Stream.empty();
        if (database != null && alert.getKind() != null) {
            firing = Stream.ofNullable(snapshot.spaceStores()
                            .spaces()
                            .get(Names.spaceKey(alert.getSystem(), database, alert.getKind())))
                    .filter(space -> space.getStatus().getSampledAt().equals(alert.getSampledAt()))
                    .flatMap(space -> spaceEvaluator.firing(space).stream());
        } else if (database != null && alert.getTable() != null) {
            firing = Stream.ofNullable(snapshot.tableStores()
                            .tables()
                            .get(Names.tableKey(alert.getSystem(), database, alert.getTable())))
                    .flatMap(table -> tableEvaluator.firing(table).stream());
        }
        return firing.filter(last -> last.getId().equals(alert.getId())
                        && last.getState() == alert.getState()
                        && last.getAt().equals(alert.getAt()))
                .filter(last -> last.getSampledAt().equals(alert.getSampledAt()))
                .findFirst()
                .orElse(alert);
    }

    private SpaceResults.Ranked ranked(SpaceState state) {
        String database = state.getStatus().getDatabase();
        SpaceKind kind = state.getStatus().getKind();
        return SpaceResults.Ranked.of(
                result(state),
                () -> result(requireNonNull(
                        snapshot.spaceStores().spaces().get(Names.spaceKey(snapshot.system(), database, kind)))));
    }

    /** A space keeps only its gravest alert, since a skew alert would repeat the diagnosis of a limit alert. */
    private SpaceResults.Space result(SpaceState state) {
        Stream<Alert> warning = Optional.ofNullable(snapshot.capacityStates().get(Names.spaceKey(state.getStatus())))
                .map(CapacityState::getAlert)
                .stream();
        return new SpaceResults.Space(
                state.getStatus(),
                Stream.concat(spaceEvaluator.firing(state).stream(), warning)
                        .max(Comparator.comparing(Alert::getSeverity)),
                HighestPeak.of(state));
    }

    private Stream<Alert> capacityWarnings() {
        return CapacityWarnings.firing(snapshot.capacityStates(), snapshot.system()).stream();
    }

    /** True for a whole system, and for a database of which only totals are known. */
    private boolean hasNoSpace(Alert warning) {
        return warning.getDatabase() == null || snapshot.spaceStores().spaces().get(spaceKey(warning)) == null;
    }

    private static String spaceKey(Alert warning) {
        return Names.spaceKey(warning.getSystem(), requireNonNull(warning.getDatabase()), SpaceKind.PERM);
    }

    private List<Alert> systemAlerts() {
        SystemState system = snapshot.systemState();
        return system == null ? List.of() : spaceEvaluator.firing(system);
    }
}
