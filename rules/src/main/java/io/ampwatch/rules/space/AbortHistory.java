package io.ampwatch.rules.space;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.LoggedAbort;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.time.Duration;
import java.time.Instant;

/** How an abort from the query log stays with its space for a while. */
public final class AbortHistory {
    private static final Duration LASTS = Duration.ofMinutes(15);

    private AbortHistory() {}

    /** False for an abort that is known, or older than one that is. */
    public static boolean add(Abort abort, Instant seenAt, SpaceState state) {
        if (state.getAbortedAt() != null && !abort.getAt().isAfter(state.getAbortedAt())) {
            return false;
        }
        state.setAbortedAt(abort.getAt());
        state.getStatus().setAbort(new LoggedAbort(abort, seenAt, highestFill(state)));
        return true;
    }

    /** Hands the abort on to the state's new status. An incomplete sample does not end it. */
    static void carry(SpaceStatus before, SpaceState state) {
        LoggedAbort logged = before.getAbort();
        SpaceStatus now = state.getStatus();
        if (logged != null
                && (now.getMissingAmps() > 0
                        || now.getSampledAt().isBefore(logged.getSeenAt().plus(LASTS)))) {
            now.setAbort(new LoggedAbort(
                    logged.getAbort(), logged.getSeenAt(), Math.max(logged.getHighestFill(), highestFill(state))));
        }
    }

    private static double highestFill(SpaceState state) {
        SpaceStatus space = state.getStatus();
        long peak = HighestPeak.of(state).map(HighestPeak::bytes).orElse(0L);
        return space.getFill() == null
                ? 0
                : Math.max(space.getFill(), SpaceLimits.of(space).ampHard().shareOf(peak));
    }
}
