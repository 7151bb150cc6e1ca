package io.ampwatch.rules.systems;

import static java.util.Objects.requireNonNullElseGet;

import io.ampwatch.rules.alerts.AlertLifeCycle;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.Names;
import java.util.List;
import java.util.function.Consumer;

/** The stored state of whole systems. A system of which nothing is known has a blank one, which is not stored. */
public record SystemStates(Store<SystemState> store, Policy policy) {
    SystemState get(String name) {
        return requireNonNullElseGet(store.get(Names.fold(name)), () -> blank(name));
    }

    List<SystemState> all() {
        return store.first("", Integer.MAX_VALUE);
    }

    void save(SystemState system) {
        if (system.getSpaces() == 0 && system.equals(blank(system.getSystem()))) {
            store.delete(Names.fold(system.getSystem()));
        } else {
            store.put(Names.fold(system.getSystem()), system);
        }
    }

    public void update(String name, Consumer<SystemState> change) {
        SystemState system = get(name);
        change.accept(system);
        save(system);
    }

    /** Marks the alert as baseline if it has fired since the system's very first round. */
    public Alert marked(Alert alert) {
        alert.setBaseline(alert.getStartedAt().equals(get(alert.getSystem()).getFirstSampledAt()));
        return alert;
    }

    SystemState blank(String name) {
        return SystemState.newBuilder()
                .setSystem(name)
                .setSpaces(0)
                .setStanding(AlertLifeCycle.quiet())
                .setJudgedBy(policy.fingerprint(name))
                .build();
    }
}
