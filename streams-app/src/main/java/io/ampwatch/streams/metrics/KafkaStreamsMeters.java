package io.ampwatch.streams.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Publishes a few of the metrics that Kafka Streams keeps of one application, and its lag over all partitions. */
public final class KafkaStreamsMeters implements AutoCloseable {
    private static final String LAG = "kafka.consumer.fetch.manager.records.lag";

    /** A partition has a lag only from its first fetch on, so the binder must look for new ones. */
    private static final Duration REFRESH = Duration.ofSeconds(10);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final KafkaStreamsMetrics binder;

    public KafkaStreamsMeters(String application, StreamsWithFewMetrics streams, MeterRegistry meters) {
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
