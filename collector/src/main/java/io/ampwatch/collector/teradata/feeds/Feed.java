package io.ampwatch.collector.teradata.feeds;

import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** Reads one kind of telemetry from one system, a round at a time. */
public interface Feed {
    /**
     * Sends the round's last event. That event announces the next round, so it must wait until the interval is known.
     */
    interface Ending {
        Ending NONE = seconds -> {};

        void announce(int intervalSeconds);
    }

    /** Whether a round that is due is worth its cost now. If it is not, the feed is soon asked again. */
    default boolean wantsRound(Instant at) {
        return true;
    }

    /** Reads a round. One that throws has sent no end, so the rules take nothing as gone, nor the feed as alive. */
    Ending read(Instant at, TeradataSession session) throws SQLException;

    /** This is called before the first round. */
    default void turnOn(Instant at) {}

    /** Says that no round is to be expected, in case an earlier run announced some. */
    default void turnOff(Instant at) {}

    /** The time from the start of the round that has just cost so much to the start of the next. */
    default Duration interval(Duration cost, Budget budget, Duration shortest) {
        return budget.interval(this, cost, shortest);
    }

    /** How long the next round's queries may well take. */
    default Duration nextCost(Duration last) {
        return last;
    }
}
