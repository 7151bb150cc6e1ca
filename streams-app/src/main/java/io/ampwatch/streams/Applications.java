package io.ampwatch.streams;

import io.ampwatch.rules.DbsControl;
import io.ampwatch.rules.Policy;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.registry.Wire;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.snapshots.Labels;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The {@code space} and {@code tables} applications. They share no input and no thread, so neither waits for the other. */
public final class Applications implements AutoCloseable {
    /**
     * What the applications need to know.
     *
     * @param partitions of each topic, which a site may have chosen
     * @param instanceId the same after a restart, so that a group does not wait for its former self
     * @param stateDir a cache of the changelog topics, which may be wiped
     * @param maxTables how many of each system's tables get metrics of their own
     */
    public record Settings(
            Wire wire,
            Map<Topic, Integer> partitions,
            int replicationFactor,
            String instanceId,
            Path stateDir,
            Policy policy,
            int maxTables) {
        int partitions(Topic topic) {
            return partitions.getOrDefault(topic, topic.partitions());
        }
    }

    private static final String SPACE = "space";
    private static final String TABLES = "tables";

    private final StreamsApp space;
    private final StreamsApp tables;

    public Applications(Settings settings, PrometheusMeterRegistry meters, Consumer<Throwable> onFatal) {
        Wire wire = settings.wire();
        Policy policy = settings.policy();
        space = new StreamsApp(
                SPACE,
                Topologies.space(wire, settings.partitions(Topic.TELEMETRY), policy, meters)
                        .topology(),
                settings,
                onFatal);
        tables = new StreamsApp(
                TABLES,
                Topologies.tables(wire, settings.partitions(Topic.TABLE_TELEMETRY), policy, meters)
                        .topology(),
                settings,
                onFatal);
        meters.getPrometheusRegistry().register(Gauges.collector(gauges -> {
            Map.of(SPACE, space, TABLES, tables)
                    .forEach((name, app) -> gauges.add(
                            "ampwatch_input_lag_records",
                            "Input records that are yet to be judged.",
                            Labels.of("application", name),
                            app.lag()));
            SpaceMetrics.collect(space, gauges);
            new TableMetrics(tables, settings.maxTables(), gauges).collect();
        }));
    }

    /** The changelog topics that the applications keep, each with the input whose number of partitions it has. */
    public static Map<String, Topic> changelogs(Cluster cluster) {
        Wire wire = new Wire(cluster, null);
        Policy policy = new Policy(system -> DbsControl.DEFAULTS, List.of(), "");
        Map<String, Topic> changelogs = new TreeMap<>();
        Map.of(
                        SPACE,
                        Topologies.space(wire, 1, policy, new SimpleMeterRegistry()),
                        TABLES,
                        Topologies.tables(wire, 1, policy, new SimpleMeterRegistry()))
                .forEach((name, flow) -> flow.stores()
                        .forEach((store, input) ->
                                changelogs.put(cluster.group(name) + "-" + store + "-changelog", input)));
        return changelogs;
    }

    public boolean isReady() {
        return space.isReady() && tables.isReady();
    }

    @Override
    public void close() {
        CompletableFuture<Void> closing = CompletableFuture.runAsync(tables::close);
        space.close();
        closing.join();
    }
}
