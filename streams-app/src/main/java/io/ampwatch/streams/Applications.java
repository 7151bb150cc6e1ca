package io.ampwatch.streams;

import io.ampwatch.rules.Policy;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.util.Map;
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
            Cluster cluster,
            Map<Topic, Integer> partitions,
            String instanceId,
            Path stateDir,
            Policy policy,
            int maxTables) {
        int partitions(Topic topic) {
            return partitions.getOrDefault(topic, topic.partitions());
        }
    }

    private final StreamsApp space;
    private final StreamsApp tables;

    public Applications(Settings settings, PrometheusMeterRegistry meters, Consumer<Throwable> onFatal) {
        Cluster cluster = settings.cluster();
        Policy policy = settings.policy();
        space = new StreamsApp(
                "space",
                Topologies.space(cluster, settings.partitions(Topic.TELEMETRY), policy, meters),
                settings,
                onFatal);
        tables = new StreamsApp(
                "tables",
                Topologies.tables(cluster, settings.partitions(Topic.TABLE_TELEMETRY), policy, meters),
                settings,
                onFatal);
        meters.getPrometheusRegistry().register(Gauges.collector(gauges -> {
            SpaceMetrics.collect(space, gauges);
            new TableMetrics(tables, settings.maxTables(), gauges).collect();
        }));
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
