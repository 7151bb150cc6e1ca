package io.ampwatch.cli.report;

import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.space.SpaceRules;
import io.ampwatch.rules.tables.TableEvaluator;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;

/**
 * Brings a copy of the service's state under a command's own settings, as the service does with its state when it is
 * restarted with them. It does nothing where the settings are the same.
 */
public final class Rejudging {
    private Rejudging() {}

    public static void spaces(Snapshot snapshot, Policy policy, Instant now) {
        SpaceRules rules = new SpaceRules(policy, snapshot.spaceStores());
        // The service leaves this to the next sample, for which a command cannot wait.
        snapshot.spaceStates().forEach(space -> {
            rules.forecastAgain(space);
            snapshot.spaceStores().spaces().put(Names.spaceKey(space.getStatus()), space);
        });
        SpaceEvaluator evaluator = new SpaceEvaluator(snapshot.spaceStores(), policy, alert -> {});
        String settings = policy.fingerprint(snapshot.system());
        for (SystemState state = snapshot.systemState();
                state != null
                        && (state.getSweepFrom() != null || !state.getJudgedBy().equals(settings));
                state = snapshot.systemState()) {
            evaluator.take(new SpaceEvent(snapshot.system(), new Tick()), now);
        }
    }

    public static void tables(Snapshot snapshot, Policy policy, Instant now) {
        TableEvaluator evaluator = new TableEvaluator(snapshot.tableStores(), policy, alert -> {});
        String settings = policy.fingerprint(snapshot.system());
        while (snapshot.systemTables()
                .filter(state -> state.getRejudging() || !state.getJudgedBy().equals(settings))
                .isPresent()) {
            evaluator.take(new TableEvent(snapshot.system(), new Tick()), now);
        }
    }
}
