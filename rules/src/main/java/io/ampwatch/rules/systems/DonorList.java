package io.ampwatch.rules.systems;

import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.IdlePerm;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Collections;
import java.util.Map;

/**
 * The databases of a system that have the most idle perm. Each sample keeps the list up to date, so that a remedy finds
 * its donors without a scan of all spaces.
 */
final class DonorList {
    private static final int LENGTH = 32;

    private DonorList() {}

    /** Enters the space, moves it or drops it, by its latest sample. */
    static void update(RoundTotals round, SpaceState state, Policy policy) {
        SpaceStatus space = state.getStatus();
        remove(round, space);
        if (!IdlePerm.mayGive(space)) {
            return;
        }
        Map<String, Long> donors = round.getIdlePerm();
        long least = donors.size() < LENGTH ? 0 : Collections.min(donors.values());
        // Idle perm is part of the unused, and most databases have too little of that to be worth working it out.
        long idle = space.getLimitBytes() - space.getUsedBytes() > least ? IdlePerm.of(state, policy) : 0;
        if (idle > least) {
            donors.put(Names.fold(space.getDatabase()), idle);
        }
        if (donors.size() > LENGTH) {
            donors.values().remove(least);
        }
    }

    static void remove(RoundTotals round, SpaceStatus space) {
        if (space.getKind() == SpaceKind.PERM) {
            round.getIdlePerm().remove(Names.fold(space.getDatabase()));
        }
    }
}
