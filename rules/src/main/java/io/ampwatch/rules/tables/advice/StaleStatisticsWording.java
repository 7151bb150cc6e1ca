package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.remedies.TableStatements;
import io.ampwatch.rules.tables.analysis.StatisticsFreshness;
import io.ampwatch.rules.tables.analysis.TableSizes;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.util.stream.Collectors;

/** The words of {@code stale-statistics}. */
record StaleStatisticsWording(TableState state, StatisticsFreshness freshness) implements Wording {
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
    public String remedy(Cause cause) {
        TableStatements sql = new TableStatements(state);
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
                StatisticsFreshness.Worst worst = freshness.worst().orElseThrow();
                yield collected(worst.statistic()) + ", and since then "
                        + worst.change().words().get();
            }
            case "aged" -> {
                Statistic oldest = freshness.oldest().orElseThrow();
                yield collected(oldest) + ", "
                        + Units.duration(Duration.between(
                                oldest.getCollectedAt(), state.getStatus().getSampledAt()))
                        + " ago, and nothing shows whether the table has changed";
            }
            case "invalid" -> "Teradata marks " + statistics(freshness.invalid().orElseThrow()) + " as invalid";
            default -> "it has no statistics, and holds " + Units.bytes(TableSizes.estimatedBytes(state));
        };
    }

    private static String collected(Statistic statistic) {
        return statistics(statistic) + " are from " + Units.time(statistic.getCollectedAt());
    }

    private static String statistics(Statistic statistic) {
        return statistic.getColumns() == null
                ? "its summary statistics"
                : "the statistics on " + TableStatements.name(statistic);
    }
}
