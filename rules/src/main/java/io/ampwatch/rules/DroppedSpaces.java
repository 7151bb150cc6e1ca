package io.ampwatch.rules;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SystemState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Forgets the spaces that three complete rounds lacked, and resolves their alerts as gone. */
record DroppedSpaces(Store<SpaceState> spaces, Alerts alerts, Verdicts out) {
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
        List<SpaceState> slice = spaces.from(from, SLICE + 1).stream()
                .filter(space -> Names.spaceKey(space.getStatus()).startsWith(prefix(system)))
                .toList();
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
        Subject subject = new Subject(
                last.getSystem(),
                last.getDatabase(),
                last.getKind(),
                system.getCompleteRounds().get(ROUNDS - 1),
                true);
        new TreeMap<>(space.getStanding().getAlerts())
                .forEach((rule, open) -> out.alert(alerts.gone(rule, subject, open)));
        spaces.delete(subject.key());
        system.setSpaces(system.getSpaces() - 1);
        out.gone(last);
    }

    private static String prefix(SystemState system) {
        return Names.fold(system.getSystem()) + '/';
    }
}
