package io.ampwatch.rules.tables;

import io.ampwatch.rules.Finding;
import io.ampwatch.rules.Rule;
import io.ampwatch.rules.Subject;
import io.ampwatch.rules.Thresholds;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableState;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** {@code stale-statistics}: the optimizer plans with figures that no longer hold, or with none. */
record StaleStatisticsRule(TableState state, Thresholds thresholds, Freshness freshness) implements Rule {
    static final String NAME = "stale-statistics";

    static String name(Statistic statistic) {
        return statistic.getColumns() == null ? "its summary" : Refusal.quote(statistic.getColumns());
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Subject subject() {
        return Subject.of(state.getStatus());
    }

    @Override
    public List<Finding> findings() {
        return TableRules.findings(freshness.reasons(), thresholds);
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.UNKNOWN;
    }

    @Override
    public String problem(Cause cause) {
        return freshness.reasons().stream().map(this::words).collect(Collectors.joining("; "))
                + (state.getStatus().getSampledOnSkew() ? "; it is skewed, yet was only sampled" : "");
    }

    @Override
    public String figures() {
        return freshness
                .oldest()
                .map(oldest -> "its oldest statistics are from " + Units.time(oldest.getCollectedAt()))
                .orElse("it has no statistics");
    }

    @Override
    public long impactBytes() {
        return state.getStatus().getCollectWorth();
    }

    @Override
    public String remedy(Cause cause) {
        TableSql sql = new TableSql(state);
        return (state.getStatus().getStaging()
                        ? "-- It is emptied and reloaded, so run this as the last step of its load.\n"
                        : "")
                + sql.collect()
                + sql.collectMore()
                + freshness
                        .sampled()
                        .filter(one -> state.getStatus().getSampledOnSkew())
                        .map(sql::fullScan)
                        .orElse("");
    }

    private String words(String reason) {
        return switch (reason) {
            case "changed" -> {
                Freshness.Worst worst = freshness.worst().orElseThrow();
                yield collected(worst.statistic()) + ", and since then "
                        + worst.change().words().get();
            }
            case "aged" -> {
                Statistic oldest = freshness.oldest().orElseThrow();
                yield collected(oldest) + ", "
                        + Units.duration(Duration.between(
                                oldest.getCollectedAt(), subject().at()))
                        + " ago, and nothing shows whether the table has changed";
            }
            case "invalid" -> "Teradata marks " + statistics(freshness.invalid().orElseThrow()) + " as invalid";
            default -> "it has no statistics, and holds " + Units.bytes(TableRules.bytes(state));
        };
    }

    private static String collected(Statistic statistic) {
        return statistics(statistic) + " are from " + Units.time(statistic.getCollectedAt());
    }

    private static String statistics(Statistic statistic) {
        return statistic.getColumns() == null ? "its summary statistics" : "the statistics on " + name(statistic);
    }
}
