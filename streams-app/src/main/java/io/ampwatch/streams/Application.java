package io.ampwatch.streams;

import io.ampwatch.rules.policy.Policy;
import io.ampwatch.streams.metrics.Gauges;
import io.ampwatch.streams.metrics.SpaceMetrics;
import io.ampwatch.streams.metrics.TableMetrics;
import io.ampwatch.streams.stages.AssembleStage;
import io.ampwatch.streams.stages.SpaceStage;
import io.ampwatch.streams.stages.TableStage;
import io.ampwatch.streams.stores.StoredState;
import io.ampwatch.streams.topology.Stage;
import java.util.List;
import java.util.function.BiConsumer;

/** One Kafka Streams application: its stages, and the gauges that a scrape reads from its stores. */
record Application(String name, List<Stage<?>> stages, BiConsumer<StoredState, Gauges> metrics) {
    /**
     * Every application. They share no input and no thread, so none waits for another. Each of these two writes to the
     * other's input, but only what changes the text of alerts.
     */
    static List<Application> all(Policy policy, int maxTables) {
        return List.of(
                new Application(
                        "space", List.of(AssembleStage.stage(), SpaceStage.stage(policy)), SpaceMetrics::collect),
                new Application(
                        "tables",
                        List.of(TableStage.stage(policy)),
                        (stores, gauges) -> new TableMetrics(stores, maxTables, gauges).collect()));
    }
}
