package io.ampwatch.cli.report;

import io.ampwatch.collector.Events;
import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.tables.TableEvaluator;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the service's two applications over the rounds of files, in memory. */
public final class Replay implements Events {
    /** Nothing arrives here, so time passes only by the rounds' own. Any later tick makes a review due. */
    private static final Instant ARRIVAL = Instant.EPOCH;

    private static final Instant LAST_TICK = ARRIVAL.plus(Duration.ofDays(1));

    private final MemoryStore<SpaceState> spaces = new MemoryStore<>();
    private final MemoryStore<SystemState> systems = new MemoryStore<>();
    private final PackedStore<TableState> tables = new PackedStore<>(TableState.class);
    private final MemoryStore<SystemTables> tableSystems = new MemoryStore<>();
    private final Deque<Runnable> betweenThem = new ArrayDeque<>();
    private final Map<TableFeed, Integer> tableRounds = new EnumMap<>(TableFeed.class);
    private final SpaceEvaluator spaceWatch;
    private final TableEvaluator tableWatch;
    private long spaceRounds;

    /** {@code transitions} gets each change of an alert's state or severity. */
    public Replay(Policy policy, Consumer<Alert> transitions) {
        spaceWatch = new SpaceEvaluator(SpaceStores.inMemory(spaces, systems), policy, new OfSpaces(transitions));
        tableWatch = new TableEvaluator(
                new TableStores(tables, new MemoryStore<>(), tableSystems, new MemoryStore<>()),
                policy,
                new OfTables(transitions));
    }

    @Override
    public void space(SpaceEvent event) {
        spaceRounds += event.getEvent() instanceof RoundEnd ? 1 : 0;
        spaceWatch.take(event, ARRIVAL);
        passOn();
    }

    @Override
    public void table(TableEvent event) {
        if (event.getEvent() instanceof TableRoundEnd end) {
            tableRounds.merge(end.getFeed(), 1, Integer::sum);
        }
        tableWatch.take(event, ARRIVAL);
        passOn();
    }

    /** Does what the service's timer would do after the last row. */
    public void finish() {
        for (String system : tableWatch.awaitingTick(LAST_TICK, ARRIVAL)) {
            tableWatch.take(new TableEvent(system, new Tick()), LAST_TICK);
            passOn();
        }
    }

    public boolean hasSpaceHistory() {
        return spaceRounds > 1;
    }

    public boolean hasTableHistory() {
        return tableRounds.values().stream().anyMatch(rounds -> rounds > 1);
    }

    /** Where a limit alert fires, a space's skew alert would only repeat its diagnosis. */
    public Verdict verdict() {
        return new Verdict(
                spaces.all().stream()
                        .map(space -> new Verdict.Space(
                                space.getStatus(),
                                spaceWatch.firing(space).stream().max(Comparator.comparing(Alert::getSeverity))))
                        .toList(),
                systems.all().stream()
                        .flatMap(system -> spaceWatch.firing(system).stream())
                        .toList());
    }

    public TableFindings tables() {
        return new TableFindings(
                tableSystems.all().stream()
                        .filter(system -> system.getTables() > 0)
                        .findFirst(),
                tables::all,
                tableWatch::firing);
    }

    /** A transition as it was last worded for its own sample: rows of the same time may have added to it. */
    public Alert lastWording(Alert alert) {
        String database = alert.getDatabase();
        Stream<Alert> firing = Stream.empty();
        if (database != null && alert.getKind() != null) {
            firing = Stream.ofNullable(spaces.get(Names.spaceKey(alert.getSystem(), database, alert.getKind())))
                    .filter(space -> space.getStatus().getSampledAt().equals(alert.getSampledAt()))
                    .flatMap(space -> spaceWatch.firing(space).stream());
        } else if (database != null && alert.getTable() != null) {
            firing = Stream.ofNullable(tables.get(Names.tableKey(alert.getSystem(), database, alert.getTable())))
                    .flatMap(table -> tableWatch.firing(table).stream());
        }
        return firing.filter(last -> last.getId().equals(alert.getId())
                        && last.getState() == alert.getState()
                        && last.getAt().equals(alert.getAt()))
                .filter(last -> last.getSampledAt().equals(alert.getSampledAt()))
                .findFirst()
                .orElse(alert);
    }

    private void passOn() {
        while (!betweenThem.isEmpty()) {
            betweenThem.remove().run();
        }
    }

    private final class OfSpaces implements SpaceOutput {
        private final Consumer<Alert> transitions;

        OfSpaces(Consumer<Alert> transitions) {
            this.transitions = transitions;
        }

        @Override
        public void alert(Alert alert) {
            if (alert.getAt().equals(alert.getSampledAt())) {
                transitions.accept(alert);
            }
        }

        @Override
        public void tickWanted(String system) {
            betweenThem.add(() -> spaceWatch.take(new SpaceEvent(system, new Tick()), ARRIVAL));
        }

        @Override
        public void room(String system, DatabaseRoom room) {
            betweenThem.add(() -> tableWatch.take(new TableEvent(system, room), ARRIVAL));
        }
    }

    private final class OfTables implements TableOutput {
        private final Consumer<Alert> transitions;

        OfTables(Consumer<Alert> transitions) {
            this.transitions = transitions;
        }

        @Override
        public void alert(Alert alert) {
            transitions.accept(alert);
        }

        @Override
        public void culprits(String system, Culprits culprits) {
            betweenThem.add(() -> spaceWatch.take(new SpaceEvent(system, culprits), ARRIVAL));
        }

        @Override
        public void tickWanted(String system) {
            betweenThem.add(() -> tableWatch.take(new TableEvent(system, new Tick()), ARRIVAL));
        }
    }
}
