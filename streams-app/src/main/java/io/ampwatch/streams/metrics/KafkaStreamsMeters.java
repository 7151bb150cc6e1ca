package io.ampwatch.streams.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.streams.KafkaStreams;

/** Publishes a few of the metrics that Kafka Streams keeps of one application, and its lag over all partitions. */
public final class KafkaStreamsMeters implements AutoCloseable {
    private static final String LAG = "kafka.consumer.fetch.manager.records.lag";

    /** By Kafka's group and name. The version becomes a label. */
    private static final Set<String> KEPT = Set.of(
            "app-info version",
            "consumer-fetch-manager-metrics records-lag",
            "stream-metrics failed-stream-threads",
            "stream-thread-metrics process-ratio",
            "stream-thread-metrics commit-latency-max");

    /** A partition has a lag only from its first fetch on, so the binder must look for new ones. */
    private static final Duration REFRESH = Duration.ofSeconds(10);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final KafkaStreamsMetrics binder;

    public KafkaStreamsMeters(String application, KafkaStreams streams, MeterRegistry meters) {
        Tags tags = Tags.of("application", application);
        binder = new KafkaStreamsMetrics(streams, tags, timer, REFRESH);
        binder.bindTo(meters);
        Gauge.builder(
                        "ampwatch.input.lag.records",
                        () -> meters.find(LAG).tags(tags).gauges().stream()
                                .mapToDouble(Gauge::value)
                                .filter(Double::isFinite)
                                .sum())
                .description("Input records that are yet to be judged.")
                .tags(tags)
                .register(meters);
    }

    /**
     * All that {@link KafkaStreams#metrics} may give. The binder reads every metric that it finds, and reading one of a
     * store that is being closed crashes the process.
     */
    public static Map<MetricName, Metric> kept(Map<MetricName, ? extends Metric> all) {
        Map<MetricName, Metric> kept = new HashMap<>(all);
        kept.keySet()
                .removeIf(name -> !KEPT.contains(name.group() + " " + name.name())
                        || name.tags().getOrDefault("topic", "").endsWith("changelog"));
        return kept;
    }

    @Override
    public void close() {
        binder.close();
        timer.shutdownNow();
    }
}
