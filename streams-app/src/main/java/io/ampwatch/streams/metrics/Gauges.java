package io.ampwatch.streams.metrics;

import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.names.Names;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The gauges of one scrape, read from this instance's stores. Nothing is registered per space or table, so a series is
 * back right after a restart, and none stays behind when its system moves to another instance.
 */
public final class Gauges {
    private final Map<String, GaugeSnapshot.Builder> byName = new HashMap<>();

    private Gauges() {}

    public static MultiCollector collector(Consumer<Gauges> fill) {
        return () -> {
            Gauges gauges = new Gauges();
            fill.accept(gauges);
            return new MetricSnapshots(gauges.byName.values().stream()
                    .<MetricSnapshot>map(GaugeSnapshot.Builder::build)
                    .toList());
        };
    }

    /** Null leaves the series out. */
    void add(String name, String help, Labels labels, @Nullable Number value) {
        if (value != null) {
            byName.computeIfAbsent(
                            name, unused -> GaugeSnapshot.builder().name(name).help(help))
                    .dataPoint(new GaugeDataPointSnapshot(value.doubleValue(), labels, null));
        }
    }

    void addAlerts(Labels subject, Standing standing) {
        standing.getAlerts()
                .forEach((rule, alert) -> add(
                        "ampwatch_alert_firing",
                        "1 for each alert that fires. Of tables, only the worst offenders.",
                        subject.merge(Labels.of("rule", rule, "severity", Names.label(alert.getSeverity()))),
                        1));
    }

    void addRound(Labels system, String feed, @Nullable Pulse last) {
        add(
                "ampwatch_round_timestamp_seconds",
                "The time of a feed's latest live round.",
                system.add("feed", feed),
                last == null ? null : last.getSampledAt().getEpochSecond());
    }
}
