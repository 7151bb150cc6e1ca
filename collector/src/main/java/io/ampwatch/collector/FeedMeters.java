package io.ampwatch.collector;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;

/** The metrics of one feed: what it costs, and how many rounds fail. Closing them removes the gauge. */
public final class FeedMeters implements AutoCloseable {
    private final MeterRegistry meters;
    private final Counter seconds;
    private final Counter rows;
    private final Counter done;
    private final Counter failed;
    private final Gauge gauge;
    private volatile Duration interval;

    public FeedMeters(String system, String feed, Duration firstInterval, MeterRegistry meters) {
        this.meters = meters;
        interval = firstInterval;
        Tags tags = Tags.of("system", system, "feed", feed);
        seconds = counter("query.seconds", "Time spent in queries on Teradata.", tags, meters);
        rows = counter("rows", "Rows read from Teradata.", tags, meters);
        done = counter("rounds", "Rounds that were done, or failed.", tags.and("outcome", "done"), meters);
        failed = counter("rounds", "Rounds that were done, or failed.", tags.and("outcome", "failed"), meters);
        gauge = Gauge.builder("ampwatch.collector.interval.seconds", () -> interval.toSeconds())
                .description("The time between two rounds, which the budget may have stretched.")
                .tags(tags)
                .register(meters);
    }

    public void cost(Duration time, long rowsRead, Duration nextInterval) {
        seconds.increment(time.toNanos() / 1e9);
        rows.increment((double) rowsRead);
        interval = nextInterval;
    }

    public void done() {
        done.increment();
    }

    public void failed() {
        failed.increment();
    }

    @Override
    public void close() {
        meters.remove(gauge);
    }

    private static Counter counter(String name, String help, Tags tags, MeterRegistry meters) {
        return Counter.builder("ampwatch.collector." + name)
                .description(help)
                .tags(tags)
                .register(meters);
    }
}
