package io.ampwatch.streams;

import io.ampwatch.rules.AmpTotals;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.avro.SystemState;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gauges read from this instance's stores at each scrape. Nothing is registered per space, so a series is back right
 * after a restart, and none stays behind when its system moves to another instance.
 */
final class StateMetrics implements MultiCollector {
    /** Null leaves the series out. */
    private interface Figure {
        @Nullable
        Number of(SpaceStatus space);
    }

    private record Gauge(String name, String help, Figure figure) {}

    private static final List<Gauge> GAUGES = List.of(
            new Gauge(
                    "used_bytes",
                    "Use over all AMPs.",
                    space -> space.getMissingAmps() == 0 ? space.getUsedBytes() : null),
            new Gauge("limit_bytes", "The limit in force, a profile's where it sets one.", SpaceStatus::getLimitBytes),
            new Gauge(
                    "global_limit_bytes",
                    "The most that all AMPs together may hold.",
                    SpaceStatus::getGlobalLimitBytes),
            new Gauge("amp_limit_bytes", "The most that one AMP may hold.", SpaceStatus::getAmpLimitBytes),
            new Gauge("hottest_amp_bytes", "What the fullest AMP holds.", SpaceStatus::getHottestAmpBytes),
            new Gauge("fill_ratio", "Share of the nearer hard limit in use. Writes fail from 1.", SpaceStatus::getFill),
            new Gauge(
                    "skew_ratio",
                    "1 - mean / hottest AMP: the skew factor, from 0 to 1.",
                    space -> space.getSkewFactor() == null ? null : space.getSkewFactor() / 100),
            new Gauge("wasted_bytes", "What the other AMPs lack to match the hottest.", SpaceStatus::getWastedBytes),
            new Gauge(
                    "full_timestamp_seconds",
                    "When a hard limit will be reached, by the forecast.",
                    space -> space.getForecast() == null
                            ? null
                            : space.getForecast().getFullAt().getEpochSecond()),
            new Gauge("missing_amps", "AMPs that the latest sample lacks.", SpaceStatus::getMissingAmps),
            new Gauge(
                    "sample_timestamp_seconds",
                    "The time of the latest sample.",
                    space -> space.getSampledAt().getEpochSecond()));

    private final Supplier<List<SpaceState>> spaces;
    private final Supplier<List<SystemState>> systems;

    StateMetrics(Supplier<List<SpaceState>> spaces, Supplier<List<SystemState>> systems) {
        this.spaces = spaces;
        this.systems = systems;
    }

    @Override
    public MetricSnapshots collect() {
        List<SpaceState> states = spaces.get();
        List<SystemState> wholes = systems.get();
        List<Labels> labels = states.stream().map(StateMetrics::labels).toList();
        List<MetricSnapshot> metrics = new ArrayList<>(ofSystems(wholes));
        metrics.add(alerts(states, labels, wholes));
        for (Gauge gauge : GAUGES) {
            GaugeSnapshot.Builder metric = gauge("teradata_space_" + gauge.name(), gauge.help());
            for (int i = 0; i < states.size(); i++) {
                Number value = gauge.figure().of(states.get(i).getStatus());
                if (value != null) {
                    metric.dataPoint(point(labels.get(i), value));
                }
            }
            metrics.add(metric.build());
        }
        return new MetricSnapshots(metrics);
    }

    private static GaugeSnapshot alerts(List<SpaceState> spaces, List<Labels> labels, List<SystemState> systems) {
        GaugeSnapshot.Builder metric = gauge("ampwatch_alert_firing", "1 for each alert that fires.");
        for (int i = 0; i < spaces.size(); i++) {
            addAlerts(metric, labels.get(i), spaces.get(i).getStanding());
        }
        systems.forEach(system -> addAlerts(metric, labels(system), system.getStanding()));
        return metric.build();
    }

    private static void addAlerts(GaugeSnapshot.Builder metric, Labels subject, Standing standing) {
        standing.getAlerts()
                .forEach((rule, alert) -> metric.dataPoint(point(
                        subject.merge(Labels.of("rule", rule, "severity", Names.label(alert.getSeverity()))), 1)));
    }

    private static List<MetricSnapshot> ofSystems(List<SystemState> systems) {
        GaugeSnapshot.Builder rounds = gauge("ampwatch_round_timestamp_seconds", "The time of the latest live round.");
        GaugeSnapshot.Builder capacity = gauge("teradata_amp_capacity_bytes", "Everyone's MaxPerm on one AMP.");
        GaugeSnapshot.Builder used = gauge("teradata_amp_used_bytes", "Everyone's perm, spool and temp on this AMP.");
        for (SystemState system : systems) {
            RoundEnd round = system.getRound();
            if (round != null) {
                rounds.dataPoint(point(labels(system), round.getSampledAt().getEpochSecond()));
            }
            RoundTotals totals = system.getTotals();
            if (totals != null) {
                capacity.dataPoint(point(labels(system), totals.getAmpCapacityBytes()));
                AmpTotals.usedBytes(totals)
                        .forEach((amp, bytes) ->
                                used.dataPoint(point(labels(system).add("amp", amp.toString()), bytes)));
            }
        }
        return List.of(rounds.build(), capacity.build(), used.build());
    }

    private static Labels labels(SystemState system) {
        return Labels.of("system", system.getSystem());
    }

    private static Labels labels(SpaceState state) {
        SpaceStatus space = state.getStatus();
        return Labels.of(
                "system", space.getSystem(), "database", space.getDatabase(), "kind", Names.label(space.getKind()));
    }

    private static GaugeSnapshot.Builder gauge(String name, String help) {
        return GaugeSnapshot.builder().name(name).help(help);
    }

    private static GaugeDataPointSnapshot point(Labels labels, Number value) {
        return GaugeDataPointSnapshot.builder()
                .labels(labels)
                .value(value.doubleValue())
                .build();
    }
}
