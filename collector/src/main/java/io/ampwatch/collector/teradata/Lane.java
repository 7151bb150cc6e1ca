package io.ampwatch.collector.teradata;

import io.ampwatch.collector.Events;
import java.util.List;
import java.util.Map;

/**
 * Feeds that take turns on one session. A system has three lanes, so that neither the query log nor a long look at the
 * tables ever delays space.
 *
 * @param feeds with their shortest intervals in seconds, in the order of their first rounds
 */
record Lane(String name, int timeoutSeconds, List<Map.Entry<Feed, Integer>> feeds) {
    /** Summing up every table takes far longer than any other query. */
    private static final int TABLES_PATIENCE = 30;

    static List<Lane> of(Source source, Events out) {
        String system = source.system();
        TeradataSettings.Intervals every = source.settings().intervalSeconds();
        int timeout = source.settings().timeoutSeconds();
        EstimatesFeed estimates = new EstimatesFeed(source, out);
        return List.of(
                new Lane("space", timeout, List.of(Map.entry(new SpaceFeed(source, out), every.space()))),
                new Lane(
                        "sessions",
                        timeout,
                        List.of(
                                Map.entry(new SessionsFeed(system, out), every.sessions()),
                                Map.entry(new ErrorsFeed(system, out), every.errors()))),
                new Lane(
                        "tables",
                        TABLES_PATIENCE * timeout,
                        List.of(
                                Map.entry(new CountersFeed(system, out), every.counters()),
                                Map.entry(new TablesFeed(system, out, estimates), every.tables()),
                                Map.entry(new StatisticsFeed(system, out), every.statistics()),
                                Map.entry(estimates, every.estimates()))));
    }
}
