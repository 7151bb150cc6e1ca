package io.ampwatch.rules.systems;

import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.space.SpaceRules;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;
import java.util.stream.Stream;

/**
 * The spaces whose limit alerts are worded once more when their round ends. A remedy depends on other spaces, and in
 * mid-round some of those still show their previous figures, or none.
 */
public record RewordQueue(Store<SpaceState> spaces, SpaceRules rules, SystemStates systems, SpaceOutput out) {
    /** So many fit one transaction. Any further alert is worded only with its own samples. */
    private static final int LENGTH = 500;

    /** Queues the space if its limit alert fires. */
    public void offer(SpaceState space) {
        if (!space.getStanding().getAlerts().containsKey(RuleType.SPACE_LIMIT.label())) {
            return;
        }
        String key = Names.spaceKey(space.getStatus());
        SystemState system = systems.get(space.getStatus().getSystem());
        List<String> queued = system.getToReword();
        if (queued.size() < LENGTH && !queued.contains(key)) {
            system.setToReword(Stream.concat(queued.stream(), Stream.of(key)).toList());
            systems.save(system);
        }
    }

    /** The round's end must have been stored, since remedies read what it proves. */
    public void drain(String name) {
        SystemState system = systems.get(name);
        List<String> queued = system.getToReword();
        if (queued.isEmpty()) {
            return;
        }
        system.setToReword(List.of());
        systems.save(system);
        queued.stream()
                .flatMap(key -> Stream.ofNullable(spaces.get(key)))
                .flatMap(space -> rules.firing(space).stream())
                .filter(alert -> alert.getRule().equals(RuleType.SPACE_LIMIT.label()))
                .map(systems::marked)
                .forEach(out::current);
    }
}
