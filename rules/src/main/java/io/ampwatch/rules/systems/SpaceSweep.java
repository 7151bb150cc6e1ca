package io.ampwatch.rules.systems;

import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.evaluation.Ahead;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.feeds.CompleteRounds;
import io.ampwatch.rules.space.SpaceRewind;
import io.ampwatch.rules.space.SpaceRules;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/**
 * Goes through all spaces of a system, to do what no sample triggers. It removes those that are gone, and judges
 * the others again under the present configuration. It works in slices, so that each fits a transaction.
 */
public record SpaceSweep(
        Store<SpaceState> spaces, SpaceRules rules, SpaceRemoval removal, SystemStates systems, SpaceOutput out) {
    /** Spaces looked at for one event. */
    public static final int SLICE = 2000;

    /** Does nothing while a sweep is under way. */
    void begin(SystemState system) {
        if (system.getSweepFrom() == null) {
            system.setSweepFrom(Names.systemKey(system.getSystem()));
            system.setJudgedBy(rules.policy().fingerprint(system.getSystem()));
        }
    }

    /** Does one slice of the sweep that is under way, if any. */
    void slice(SystemState system, Instant arrival) {
        String from = system.getSweepFrom();
        if (from == null) {
            return;
        }
        CompleteRounds rounds = new CompleteRounds(system);
        Predicate<SpaceStatus> gone = rounds.gone();
        List<SpaceState> slice = spaces.range(Names.systemKey(system.getSystem()), from, SLICE + 1);
        for (SpaceState space : slice.subList(0, Math.min(SLICE, slice.size()))) {
            if (gone.test(space.getStatus())) {
                removal.remove(system, space, Ending.GONE, rounds.latest());
            } else if (Ahead.yields(space.getStatus().getSampledAt(), rounds.latest(), arrival)
                    && space.getStatus().getSampledAt().isAfter(arrival.plus(Contract.MAX_LEAD))) {
                // The clock was put back, and no true sample has come since. Later rounds can now show it gone.
                SpaceRewind.to(rounds.latest(), space, rules.stores());
                spaces.put(Names.spaceKey(space.getStatus()), space);
                judgeAgain(space);
            } else {
                judgeAgain(space);
            }
        }
        system.setSweepFrom(
                slice.size() > SLICE ? Names.spaceKey(slice.get(SLICE).getStatus()) : null);
    }

    private void judgeAgain(SpaceState space) {
        SpaceStatus status = space.getStatus();
        Standing standing = Standing.newBuilder(space.getStanding()).build();
        List<Alert> alerts = rules.applyAgain(space);
        boolean otherFigures = !status.equals(space.getStatus());
        if (otherFigures || !standing.equals(space.getStanding())) {
            spaces.put(Names.spaceKey(status), space);
        }
        if (otherFigures) {
            out.status(space.getStatus());
        }
        alerts.forEach(alert -> out.alert(systems.marked(alert)));
        if (!space.getStanding().getAlerts().isEmpty()) {
            // Another threshold moves a remedy even where the figures stay.
            rules.firing(space).stream().map(systems::marked).forEach(out::current);
        }
    }
}
