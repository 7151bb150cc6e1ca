package io.ampwatch.streams.metrics;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.streams.KafkaClientSupplier;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;

/**
 * Kafka Streams, showing only the metrics that are published. Micrometer reads every metric that it finds, and reading one
 * of a store that is being closed crashes the process. Kafka logs under this class's name, so log4j2.xml names it.
 */
public final class StreamsWithFewMetrics extends KafkaStreams {
    /** By Kafka's group and name. The version becomes a label. */
    private static final Set<String> KEPT = Set.of(
            "app-info version",
            "consumer-fetch-manager-metrics records-lag",
            "stream-metrics failed-stream-threads",
            "stream-thread-metrics process-ratio",
            "stream-thread-metrics commit-latency-max");

    public StreamsWithFewMetrics(Topology topology, StreamsConfig config, KafkaClientSupplier clients) {
        super(topology, config, clients);
    }

    @Override
    public Map<MetricName, ? extends Metric> metrics() {
        Map<MetricName, Metric> kept = new HashMap<>(super.metrics());
        kept.keySet()
                .removeIf(name -> !KEPT.contains(name.group() + " " + name.name())
                        || name.tags().getOrDefault("topic", "").endsWith("changelog"));
        return kept;
    }
}
