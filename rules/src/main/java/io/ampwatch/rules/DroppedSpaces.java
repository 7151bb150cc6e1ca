package io.ampwatch.rules;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SystemState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Forgets the spaces that three complete rounds lacked, and resolves their alerts as gone. */
record DroppedSpaces(SpaceWatch.Stores stores, Alerts alerts, Verdicts out) {
    private static final int ROUNDS = 3;

    /** Spaces looked at for one event, so that a sweep always fits a transaction. */
    private static final int SLICE = 2000;

    void afterCompleteRound(SystemState system, RoundEnd round) {
        List<Instant> times = new ArrayList<>(system.getCompleteRounds());
        system.setCompleteRounds(times);
        times.add(round.getSampledAt());
        if (times.size() > ROUNDS) {
            times.remove(0);
        }
        if (times.size() == ROUNDS && system.getSpaces() > round.getSpaces() && system.getSweepFrom() == null) {
            system.setSweepFrom(prefix(system));
            sweep(system);
        }
    }

    /** Does one slice of the sweep that is under way, if any. */
    void sweep(SystemState system) {
        String from = system.getSweepFrom();
        if (from == null) {
            return;
        }
        List<SpaceState> slice = stores.spaces().range(prefix(system), from, SLICE + 1);
        slice.stream()
                .limit(SLICE)
                .filter(space -> space.getStatus()
                        .getSampledAt()
                        .isBefore(system.getCompleteRounds().get(0)))
                .forEach(space -> forget(system, space));
        system.setSweepFrom(
                slice.size() > SLICE ? Names.spaceKey(slice.get(SLICE).getStatus()) : null);
        if (slice.size() > SLICE) {
            out.tickWanted(system.getSystem());
        }
    }

    private void forget(SystemState system, SpaceState space) {
        SpaceStatus last = space.getStatus();
        Subject subject = Subject.of(last).at(system.getCompleteRounds().get(ROUNDS - 1));
        alerts.gone(subject, space.getStanding()).forEach(out::alert);
        stores.spaces().delete(subject.key());
        stores.sessions().delete(subject.key());
        system.setSpaces(system.getSpaces() - 1);
        out.gone(last);
        if (last.getKind() == SpaceKind.PERM) {
            stores.culprits().delete(subject.key());
            out.room(last.getSystem(), new DatabaseRoom(last.getDatabase(), 0, null));
        }
    }

    private static String prefix(SystemState system) {
        return Names.systemKey(system.getSystem());
    }
}
