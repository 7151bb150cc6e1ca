package io.ampwatch.rules;

import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.LoggedAbort;
import io.ampwatch.schemas.avro.PeakMarks;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** How a logged abort stays with its space for a while, and what an alert says of it. */
final class AbortHistory {
    private static final Duration LASTS = Duration.ofMinutes(15);

    private AbortHistory() {}

    /** False for an abort that is known, or older than one that is. */
    static boolean add(Abort abort, Instant seenAt, SpaceState state) {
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

    static String headline(SpaceStatus space) {
        return Optional.ofNullable(space.getAbort())
                .map(LoggedAbort::getAbort)
                .map(abort -> "a request of " + abort.getUser() + " (session " + abort.getSessionNo()
                        + ") aborted with error " + abort.getErrorCode() + " at " + Units.time(abort.getAt()) + "; ")
                .orElse("");
    }

    /** A sentence for an abort that the computed limit does not explain, once a sample from after it has come. */
    static String doubt(SpaceStatus space) {
        LoggedAbort logged = space.getAbort();
        if (logged == null
                || space.getLimitBytes() == 0
                || logged.getHighestFill() * 100 >= 100 - Finding.CALM_POINTS
                || space.getSampledAt().isBefore(logged.getAbort().getAt())) {
            return "";
        }
        return ". No more than " + Units.percent(logged.getHighestFill())
                + " of the computed limit was seen in use, so "
                + (space.getSoftLimitPercent() > 0
                        ? "the configured soft limit of " + space.getSoftLimitPercent() + "% may be wrong"
                        : "the peaks were reset, the limit was raised, or the AMP's disks are full");
    }

    private static double highestFill(SpaceState state) {
        SpaceStatus space = state.getStatus();
        PeakMarks marks = state.getMarks();
        long peak = marks == null ? 0 : marks.getHighest().values().stream().reduce(marks.getOthers(), Math::max);
        return space.getFill() == null
                ? 0
                : Math.max(space.getFill(), SpaceLimits.of(space).ampHard().shareOf(peak));
    }
}
