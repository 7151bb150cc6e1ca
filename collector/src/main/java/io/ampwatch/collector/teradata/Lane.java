package io.ampwatch.collector.teradata;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Feeds that take turns on one session. Space, sessions and errors have a lane each, so that none delays another.
 *
 * @param feeds with their shortest intervals in seconds, in the order of their first rounds
 */
record Lane(String name, int timeoutSeconds, Outlet out, List<Map.Entry<Feed, Integer>> feeds) {
    /** Summing up every table takes far longer than any other query. */
    private static final int TABLES_PATIENCE = 30;

    static List<Lane> of(Source source, Supplier<Outlet> outlets) {
        String system = source.system();
        TeradataSettings.Intervals every = source.settings().intervalSeconds();
        int timeout = source.settings().timeoutSeconds();
        AbortSigns signs = new AbortSigns();
        Outlet tables = outlets.get();
        EstimatesFeed estimates = new EstimatesFeed(source, tables);
        return List.of(
                alone(out -> new SpaceFeed(source, out, signs), every.space(), timeout, outlets.get()),
                alone(out -> new SessionsFeed(system, out), every.sessions(), timeout, outlets.get()),
                alone(out -> new ErrorsFeed(system, out, signs), every.errors(), timeout, outlets.get()),
                new Lane(
                        "tables",
                        TABLES_PATIENCE * timeout,
                        tables,
                        List.of(
                                Map.entry(new CountersFeed(system, tables), every.counters()),
                                Map.entry(new TablesFeed(system, tables, estimates), every.tables()),
                                Map.entry(new StatisticsFeed(system, tables), every.statistics()),
                                Map.entry(estimates, every.estimates()))));
    }

    private static Lane alone(Function<Outlet, Feed> maker, int intervalSeconds, int timeoutSeconds, Outlet out) {
        Feed feed = maker.apply(out);
        return new Lane(feed.name(), timeoutSeconds, out, List.of(Map.entry(feed, intervalSeconds)));
    }
}
