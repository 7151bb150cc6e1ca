package io.ampwatch.streams.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.streams.KafkaStreams;

/** Publishes a few of the metrics that Kafka Streams keeps of one application, and its lag over all partitions. */
public final class KafkaStreamsMeters implements AutoCloseable {
    private static final String LAG = "kafka.consumer.fetch.manager.records.lag";
    private static final Set<String> KEPT = Set.of(
            LAG,
            "kafka.stream.failed.stream.threads",
            "kafka.stream.thread.process.ratio",
            "kafka.stream.thread.commit.latency.max");

    /** Keeps out Kafka's other metrics, which are hundreds, and the lag of changelogs. A registry needs it first. */
    public static final MeterFilter FILTER =
            MeterFilter.deny(meter -> meter.getName().startsWith("kafka.")
                    && (!KEPT.contains(meter.getName())
                            || String.valueOf(meter.getTag("topic")).endsWith("changelog")));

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

    @Override
    public void close() {
        binder.close();
        timer.shutdownNow();
    }
}
