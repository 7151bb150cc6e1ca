package io.ampwatch.streams;

import io.ampwatch.rules.history.HistoryRetention;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.streams.audit.Discrepancies;
import io.ampwatch.streams.audit.OpenAlerts;
import io.ampwatch.streams.metrics.CapacityMetrics;
import io.ampwatch.streams.metrics.Gauges;
import io.ampwatch.streams.metrics.SpaceMetrics;
import io.ampwatch.streams.metrics.TableMetrics;
import io.ampwatch.streams.stages.AssembleStage;
import io.ampwatch.streams.stages.HistoryStage;
import io.ampwatch.streams.stages.SpaceStage;
import io.ampwatch.streams.stages.TableStage;
import io.ampwatch.streams.stores.StoredState;
import io.ampwatch.streams.topology.Stage;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * One Kafka Streams application.
 *
 * @param commitInterval the longest that a write waits for its commit, which stops the thread for some milliseconds
 * @param metrics reads the gauges of a scrape from its stores
 * @param alerts reads from them what it should have on the alerts topic
 */
record Application(
        String name,
        List<Stage<?>> stages,
        Duration commitInterval,
        BiConsumer<StoredState, Gauges> metrics,
        BiConsumer<StoredState, OpenAlerts> alerts) {
    /**
     * Every application. They share no input and no thread, so none waits for another. Spaces and tables write to each
     * other's input, but only what changes the text of alerts. Both report to the history.
     */
    static List<Application> all(Policy policy, int maxTables, HistoryRetention retention, Discrepancies found) {
        return List.of(
                new Application(
                        "space",
                        List.of(AssembleStage.stage(), SpaceStage.stage(policy, found)),
                        Duration.ofSeconds(1),
                        SpaceMetrics::collect,
                        (stores, open) -> open.putSpaces(stores)),
                new Application(
                        "tables",
                        List.of(TableStage.stage(policy, found)),
                        Duration.ofMillis(200),
                        (stores, gauges) -> new TableMetrics(stores, maxTables, gauges).collect(),
                        (stores, open) -> open.putTables(stores)),
                new Application(
                        "history",
                        List.of(HistoryStage.stage(retention, policy, found)),
                        Duration.ofSeconds(1),
                        CapacityMetrics::collect,
                        (stores, open) -> open.putHistory(stores)));
    }
}
