package io.ampwatch.streams.metrics;

import io.ampwatch.schemas.avro.Series;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.stores.StoredState;
import io.prometheus.metrics.model.snapshots.Labels;

/** The gauges of the capacity warnings. */
public final class CapacityMetrics {
    private CapacityMetrics() {}

    public static void collect(StoredState stored, Gauges gauges) {
        stored.forEach(StoreSpec.CAPACITY, state -> {
            Series series = state.getSeries();
            Labels system = Labels.of("system", series.getSystem());
            Labels subject = series.getDatabase() == null
                    ? system
                    : system.add("database", series.getDatabase()).add("kind", Names.label(SpaceKind.PERM));
            gauges.addAlerts(subject, state.getStanding());
            gauges.add(
                    "teradata_capacity_full_timestamp_seconds",
                    "When perm will be full, for what the capacity rule warns of.",
                    subject,
                    state.getFullAt() == null ? null : state.getFullAt().getEpochSecond());
        });
    }
}
