package io.ampwatch.cli.report;

import io.ampwatch.collector.Events;
import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.capacity.CapacityWarnings;
import io.ampwatch.rules.evaluation.EncodedStore;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.rules.history.Resolution;
import io.ampwatch.rules.history.Timelines;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.tables.TableEvaluator;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Series;
import io.ampwatch.schemas.avro.SeriesEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.Tick;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;

/** Runs the service's space and table evaluators over the events of files, in memory and without Kafka. */
public final class Replay implements Events {
    /** Every event arrives at this one instant, so only the times in the files move the rules' clock. */
    private static final Instant ARRIVAL = Instant.EPOCH;

    /** A tick at any time after the arrivals starts the review of tables that is still due. */
    private static final Instant LAST_TICK = ARRIVAL.plus(Duration.ofDays(1));

    private final Timelines days = new Timelines(new GrowingStore<>(HistoryBlock.class), Resolution.DAYS);
    /** The events that an evaluator sends to itself or to the other, which in the service pass through Kafka. */
    private final Deque<Runnable> pending = new ArrayDeque<>();

    private final Map<TableFeed, Integer> tableRounds = new EnumMap<>(TableFeed.class);
    private final SpaceEvaluator spaceEvaluator;
    private final TableEvaluator tableEvaluator;
    private final Consumer<Alert> transitions;
    private final SpaceStores spaceStores =
            SpaceStores.inMemory(new GrowingStore<>(SpaceState.class), new MemoryStore<>());
    private final TableStores tableStores = new TableStores(
            new EncodedStore<>(TableState.class),
            new GrowingStore<>(DatabaseTables.class),
            new MemoryStore<>(),
            new MemoryStore<>());
    private final CapacityWarnings warnings;
    private Predicate<Series> keepsDays = series -> true;
    private boolean warnsOfCapacity;
    private long spaceRounds;

    /** {@code transitions} gets each change of an alert's state or severity. */
    public Replay(Policy policy, Consumer<Alert> transitions) {
        this.transitions = transitions;
        spaceEvaluator = new SpaceEvaluator(spaceStores, policy, new FromSpaces());
        tableEvaluator = new TableEvaluator(tableStores, policy, new FromTables());
        warnings = new CapacityWarnings(days, new MemoryStore<>(), policy, transitions::accept);
    }

    /** For a report that reads no history, so that its memory does not grow with the length of the files. */
    public static Replay withoutDays(Policy policy, Consumer<Alert> transitions) {
        Replay replay = new Replay(policy, transitions);
        replay.keepsDays = series -> false;
        return replay;
    }

    /** For a report of every alert. The capacity warnings read the days of spaces, but not those of tables. */
    public static Replay withWarnings(Policy policy, Consumer<Alert> transitions) {
        Replay replay = new Replay(policy, transitions);
        replay.keepsDays = series -> series.getTable() == null;
        replay.warnsOfCapacity = true;
        return replay;
    }

    @Override
    public void space(SpaceEvent event) {
        spaceRounds += event.getEvent() instanceof RoundEnd ? 1 : 0;
        spaceEvaluator.take(event, ARRIVAL);
        runPending();
    }

    @Override
    public void table(TableEvent event) {
        if (event.getEvent() instanceof TableRoundEnd end) {
            tableRounds.merge(end.getFeed(), 1, Integer::sum);
        }
        tableEvaluator.take(event, ARRIVAL);
        runPending();
    }

    /** Does what the service's timer would do after the last row. */
    public void finish() {
        for (String system : tableEvaluator.awaitingTick(LAST_TICK, ARRIVAL)) {
            tableEvaluator.take(new TableEvent(system, new Tick()), LAST_TICK);
            runPending();
        }
        if (warnsOfCapacity) {
            days.systems().forEach(warnings::review);
        }
    }

    /** The state after the last row, of the system that the events named. */
    public Snapshot snapshot(String system) {
        return new Snapshot(system, spaceStores, tableStores, days, warnings.states());
    }

    public boolean hasSpaceHistory() {
        return spaceRounds > 1;
    }

    public boolean hasTableHistory() {
        return tableRounds.values().stream().anyMatch(rounds -> rounds > 1);
    }

    /** No report on files reads hours. */
    public Timelines days() {
        return days;
    }

    private void remember(SpecificRecord event) {
        if (event instanceof HistoryBlock block && keepsDays.test(block.getSeries())) {
            days.addAll(block.getSeries(), block.getPeriods());
            if (block.getSeries().getKind() == SpaceKind.PERM) {
                warnings.take(block);
            }
        } else if (event instanceof SeriesEnd end && end.getSeries().getKind() == SpaceKind.PERM) {
            warnings.take(end);
        }
    }

    private void runPending() {
        while (!pending.isEmpty()) {
            pending.remove().run();
        }
    }

    private final class FromSpaces implements SpaceOutput {
        @Override
        public void alert(Alert alert) {
            if (alert.getAt().equals(alert.getSampledAt())) {
                transitions.accept(alert);
            }
        }

        @Override
        public void tickWanted(String system) {
            pending.add(() -> spaceEvaluator.take(new SpaceEvent(system, new Tick()), ARRIVAL));
        }

        @Override
        public void history(SpecificRecord event) {
            remember(event);
        }

        @Override
        public void room(String system, DatabaseRoom room) {
            pending.add(() -> tableEvaluator.take(new TableEvent(system, room), ARRIVAL));
        }
    }

    private final class FromTables implements TableOutput {
        @Override
        public void alert(Alert alert) {
            transitions.accept(alert);
        }

        @Override
        public void history(SpecificRecord event) {
            remember(event);
        }

        @Override
        public void culprits(String system, Culprits culprits) {
            pending.add(() -> spaceEvaluator.take(new SpaceEvent(system, culprits), ARRIVAL));
        }

        @Override
        public void tickWanted(String system) {
            pending.add(() -> tableEvaluator.take(new TableEvent(system, new Tick()), ARRIVAL));
        }
    }
}
