package io.ampwatch.streams.metrics;

import io.ampwatch.rules.tables.Ranking;
import io.ampwatch.rules.tables.TableTally;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.IndexEntry;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.stores.StoredState;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Instant;
import java.util.List;

/** Counts of tables by database, and the figures of each system's worst offenders. */
public record TableMetrics(StoredState stored, int maxTables, Gauges gauges) {
    private record Count(String tag, String name, String label, String help) {}

    private static final List<Count> COUNTS = List.of(
            new Count(
                    TableTally.STATISTICS,
                    "teradata_tables",
                    "statistics",
                    "Tables, by the state of their statistics."),
            new Count(
                    TableTally.SAMPLE,
                    "teradata_table_samples",
                    "state",
                    "Tables, by the state of their random AMP sample."),
            new Count(TableTally.ALERT, "ampwatch_table_alerts", "rule", "Tables for which the rule fires."));

    public void collect() {
        stored.all(StoreSpec.TABLE_DATABASES).forEach(this::collect);
        stored.all(StoreSpec.TABLE_SYSTEMS).forEach(this::collect);
    }

    private void collect(DatabaseTables database) {
        database.getCounts()
                .forEach((tag, tables) -> COUNTS.stream()
                        .filter(count -> tag.startsWith(count.tag()))
                        .forEach(count -> gauges.add(
                                count.name(),
                                count.help(),
                                Labels.of(
                                        "system",
                                        database.getSystem(),
                                        "database",
                                        database.getDatabase(),
                                        count.label(),
                                        tag.substring(count.tag().length())),
                                tables)));
    }

    private void collect(SystemTables system) {
        Labels labels = Labels.of("system", system.getSystem());
        // The space application has alerts of the same rules about the same system.
        gauges.addAlerts(labels.add("kind", "tables"), system.getStanding());
        gauges.addRound(labels, "size", system.getSizes().getPulse());
        gauges.addRound(labels, "statistics", system.getStatistics().getPulse());
        gauges.add(
                "ampwatch_table_review_pending",
                "1 while readings await the review that finds maps, missing statistics and dropped tables.",
                labels,
                system.getReviewAt() == null && system.getReviewFrom() == null ? 0 : 1);
        List<String> worst =
                stored.first(StoreSpec.TABLE_INDEX, Ranking.offenders(system.getSystem()), maxTables).stream()
                        .map(IndexEntry::getItem)
                        .distinct()
                        .toList();
        stored.get(StoreSpec.TABLES, worst).forEach(this::collect);
    }

    private void collect(TableState state) {
        TableStatus table = state.getStatus();
        Labels labels =
                Labels.of("system", table.getSystem(), "database", table.getDatabase(), "table", table.getTable());
        Double skew = table.getSkewFactor();
        Instant collected = table.getCollectedAt();
        gauges.addAlerts(labels, state.getStanding());
        gauges.add(
                "teradata_table_impact_bytes",
                "The bytes at stake, by which offenders rank.",
                labels,
                table.getImpact());
        gauges.add("teradata_table_used_bytes", "The table's size.", labels, table.getUsedBytes());
        gauges.add(
                "teradata_table_skew_ratio",
                "1 - mean / hottest AMP of its own map.",
                labels,
                skew == null ? null : skew / 100);
        gauges.add(
                "teradata_table_wasted_bytes",
                "What its other AMPs lack to match the hottest.",
                labels,
                table.getWastedBytes());
        gauges.add(
                "teradata_table_changed_ratio",
                "Its change since its statistics were collected.",
                labels,
                table.getChangedRatio());
        gauges.add(
                "teradata_table_statistics_timestamp_seconds",
                "When its oldest statistics were collected.",
                labels,
                collected == null ? null : collected.getEpochSecond());
    }
}
