package io.ampwatch.rules.remedies;

import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.schemas.text.Sql;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statements that mend one table. */
public record TableStatements(TableState state) {
    private static final String INDEX_COLUMNS = """
            -- Find its primary index, and then the values that pile up.
            LOCKING ROW FOR ACCESS
            SELECT ColumnName FROM DBC.IndicesV
            WHERE DatabaseName = %s AND TableName = %s
            AND IndexNumber = 1 ORDER BY ColumnPosition;
            -- SELECT TOP 10 <index columns>, COUNT(*) AS n FROM %s GROUP BY <index columns> ORDER BY n DESC;
            """;

    private static final String HOT_VALUES = """
            -- Find the primary index values that pile up.
            LOCKING ROW FOR ACCESS
            SELECT TOP 10 %1$s, COUNT(*) FROM %2$s GROUP BY %1$s ORDER BY COUNT(*) DESC;
            """;

    String name() {
        return Sql.name(state.getStatus().getDatabase()) + "."
                + Sql.name(state.getStatus().getTable());
    }

    public String hotValues() {
        TableStatus table = state.getStatus();
        if (isJoinIndex()) {
            return "-- A join index cannot be queried. Find its primary index, and count those values in its tables.\nSHOW JOIN INDEX "
                    + name() + ";\n";
        }
        return primaryIndex()
                .map(columns -> HOT_VALUES.formatted(columns, name()))
                .orElseGet(() ->
                        INDEX_COLUMNS.formatted(Sql.text(table.getDatabase()), Sql.text(table.getTable()), name()));
    }

    /** One statement that runs as it stands. Without a column list, COLLECT only refreshes columns that it has. */
    public String collect() {
        if (hasColumnStatistics()) {
            return "COLLECT STATISTICS ON " + name() + ";\n";
        }
        return primaryIndex()
                .map(columns -> "COLLECT STATISTICS COLUMN (" + columns + ") ON " + name() + ";\n")
                .orElse("COLLECT SUMMARY STATISTICS ON " + name() + ";\n");
    }

    /** What {@link #collect} leaves undone, as comments. */
    public String collectMore() {
        if (hasColumnStatistics()) {
            return "-- If a THRESHOLD skips some, name their columns and add USING NO THRESHOLD FOR CURRENT.\n";
        }
        return "-- No column is known to have statistics. Add those in joins and conditions:\n"
                + "-- COLLECT STATISTICS COLUMN (<column>) ON " + name() + ";\n";
    }

    public String fullScan(Statistic sampled) {
        return "-- A " + (int) Math.ceil(sampled.getSamplePercent())
                + "% sample of a skewed table can mislead. Collect "
                + name(sampled) + " in full:\n"
                + "-- COLLECT STATISTICS USING NO SAMPLE COLUMN (<column>) ON " + name() + ";\n";
    }

    public String move(String map, @Nullable String colocationName) {
        return (isJoinIndex() ? "ALTER JOIN INDEX " + name() : "ALTER TABLE " + name() + ",") + " MAP = " + map
                + (colocationName == null ? "" : " COLOCATE USING " + Sql.name(colocationName)) + ";\n";
    }

    public boolean isJoinIndex() {
        return state.getSize() != null && state.getSize().getJoinIndex();
    }

    private boolean hasColumnStatistics() {
        return state.getStatistics().stream().anyMatch(statistic -> statistic.getColumns() != null);
    }

    private Optional<String> primaryIndex() {
        return Optional.ofNullable(state.getSize())
                .map(TableSize::getPrimaryIndex)
                .filter(columns -> !columns.isEmpty())
                .map(columns -> columns.stream().map(Sql::name).collect(Collectors.joining(", ")));
    }

    /** How a summary and a comment call one statistic. */
    public static String name(Statistic statistic) {
        return statistic.getColumns() == null ? "its summary" : Quoted.of(statistic.getColumns());
    }
}
