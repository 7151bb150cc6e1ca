package io.ampwatch.collector.teradata.polling;

import io.ampwatch.collector.Events;
import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.tables.TableEvaluator;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.Tick;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The real evaluators of spaces and tables, in memory, joined as the service joins them. */
final class Rules implements Events {
    private static final Policy POLICY = new Policy(system -> DbsControl.DEFAULTS, List.of(), "");

    private final Deque<Runnable> betweenThem = new ArrayDeque<>();
    private final Consumer<Alert> transitions;
    private final SpaceEvaluator spaces =
            new SpaceEvaluator(SpaceStores.inMemory(new MemoryStore<>(), new MemoryStore<>()), POLICY, new OfSpaces());
    private final TableEvaluator tables = new TableEvaluator(
            new TableStores(new MemoryStore<>(), new MemoryStore<>(), new MemoryStore<>(), new MemoryStore<>()),
            POLICY,
            new OfTables());

    /** The consumer gets each change of an alert's state or severity. */
    Rules(Consumer<Alert> transitions) {
        this.transitions = transitions;
    }

    @Override
    public void space(SpaceEvent event) {
        spaces.take(event, Instant.EPOCH);
        passOn();
    }

    @Override
    public void table(TableEvent event) {
        tables.take(event, Instant.EPOCH);
        passOn();
    }

    private void passOn() {
        while (!betweenThem.isEmpty()) {
            betweenThem.remove().run();
        }
    }

    private final class OfSpaces implements SpaceOutput {
        @Override
        public void alert(Alert alert) {
            if (alert.getAt().equals(alert.getSampledAt())) {
                transitions.accept(alert);
            }
        }

        @Override
        public void tickWanted(String system) {
            betweenThem.add(() -> space(new SpaceEvent(system, new Tick())));
        }

        @Override
        public void room(String system, DatabaseRoom room) {
            betweenThem.add(() -> table(new TableEvent(system, room)));
        }
    }

    private final class OfTables implements TableOutput {
        @Override
        public void alert(Alert alert) {
            transitions.accept(alert);
        }

        @Override
        public void culprits(String system, Culprits culprits) {
            betweenThem.add(() -> space(new SpaceEvent(system, culprits)));
        }

        @Override
        public void tickWanted(String system) {
            betweenThem.add(() -> table(new TableEvent(system, new Tick())));
        }
    }
}
