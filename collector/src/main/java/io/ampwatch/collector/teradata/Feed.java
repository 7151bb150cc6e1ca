package io.ampwatch.collector.teradata;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** One kind of telemetry of one system. */
interface Feed {
    /** What is left to send once it is known when the next round is due. */
    interface Ending {
        Ending NONE = seconds -> {};

        void announce(int intervalSeconds);
    }

    /** As under {@code intervalSeconds}. */
    String name();

    /** Whether a round that is due is worth its cost now. If it is not, the feed is soon asked again. */
    default boolean wantsRound(Instant at) {
        return true;
    }

    /** A round that throws has sent no end, and so shows nothing gone and keeps no silence away. */
    Ending read(Instant at, Link link) throws SQLException;

    /** Comes before the first round. */
    default void turnOn(Instant at) {}

    /** Says that no round is to be expected, in case an earlier run announced some. */
    default void turnOff(Instant at) {}

    /** From the start of the round that just took so long to the start of the next. */
    default Duration interval(Duration cost, Budget budget, Duration shortest) {
        return budget.interval(name(), cost, shortest);
    }

    /** How long the next round's queries may well take. */
    default Duration nextCost(Duration last) {
        return last;
    }
}
