package io.ampwatch.collector.teradata.feeds;

import io.ampwatch.collector.teradata.Outlet;
import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.collector.teradata.jdbc.Query;
import java.util.List;
import java.util.function.Supplier;

/**
 * Feeds that take turns on one thread and one session. Space, sessions and errors are a group each, so that none delays
 * another.
 *
 * @param members in the order of their first rounds
 */
public record FeedGroup(String name, int timeoutSeconds, Outlet out, List<Member> members) {
    /** Summing up every table takes far longer than any other query. */
    private static final int TABLES_TIMEOUT_FACTOR = 30;

    /**
     * A feed as it is configured.
     *
     * @param name its key under {@code intervalSeconds}
     * @param intervalSeconds the shortest time between two rounds; 0 if the feed is turned off
     * @param queries those whose rights {@code doctor} checks if the feed fails
     */
    public record Member(String name, Feed feed, int intervalSeconds, List<Query> queries) {
        Member(String name, Feed feed, int intervalSeconds, Query... queries) {
            this(name, feed, intervalSeconds, List.of(queries));
        }
    }

    /** All the feeds of one system. Each group takes an outlet of its own. */
    public static List<FeedGroup> of(Source source, Supplier<Outlet> outlets) {
        String system = source.system();
        TeradataSettings.Intervals every = source.settings().intervalSeconds();
        int timeout = source.settings().timeoutSeconds();
        Outlet space = outlets.get();
        Outlet sessions = outlets.get();
        Outlet errors = outlets.get();
        Outlet tables = outlets.get();
        AbortSigns signs = new AbortSigns();
        EstimatesFeed estimates = new EstimatesFeed(source, tables);
        List<Member> aboutTables = List.of(
                new Member("counters", new CountersFeed(system, tables), every.counters(), Query.COUNTERS),
                new Member(
                        "tables", new TablesFeed(system, tables, estimates), every.tables(), Query.MAPS, Query.TABLES),
                new Member("statistics", new StatisticsFeed(system, tables), every.statistics(), Query.STATISTICS),
                new Member("estimates", estimates, every.estimates(), Query.ESTIMATE));
        Member ofSpace = new Member("space", new SpaceFeed(source, space, signs), every.space(), Query.SPACE);
        Member ofSessions =
                new Member("sessions", new SessionsFeed(system, sessions), every.sessions(), Query.SESSIONS);
        Member ofErrors = new Member("errors", new ErrorsFeed(system, errors, signs), every.errors(), Query.ERRORS);
        return List.of(
                new FeedGroup("space", timeout, space, List.of(ofSpace)),
                new FeedGroup("sessions", timeout, sessions, List.of(ofSessions)),
                new FeedGroup("errors", timeout, errors, List.of(ofErrors)),
                new FeedGroup("tables", TABLES_TIMEOUT_FACTOR * timeout, tables, aboutTables));
    }
}
