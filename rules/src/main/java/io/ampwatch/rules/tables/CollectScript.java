package io.ampwatch.rules.tables;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.schemas.text.Units;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The statistics to collect tonight on one system, most worthwhile first, as a script that runs as it stands. */
public final class CollectScript {
    public static final int DEFAULT_LIMIT = 100;

    private static final String HEADER = """
            -- Statistics to collect on %s, as of %s, ranked by size, change and use.
            -- Tables: %s of %s that need it. Staging tables left out: %s.
            """;

    private final TopTables chosen;
    private long needed;
    private long staging;

    /** The script holds statements for at most {@code limit} of the tables. */
    public CollectScript(Stream<TableStatus> tables, int limit) {
        chosen = new TopTables(Comparator.comparingLong(TableStatus::getCollectWorth), limit);
        tables.filter(table -> table.getCollectWorth() > 0).forEach(this::add);
    }

    /** A table's {@code stale-statistics} alert, if {@code alerts} gives one, becomes a comment above its statement. */
    public String text(String system, Instant asOf, Function<TableStatus, List<Alert>> alerts) {
        List<TableStatus> tables = chosen.highestFirst();
        // The name may come from a request, and a line break in it would end the comment.
        String name = system.replaceAll("\\p{Cc}", "?");
        StringBuilder script = new StringBuilder(HEADER.formatted(
                name, Units.time(asOf), Units.count(tables.size()), Units.count(needed), Units.count(staging)));
        for (TableStatus table : tables) {
            script.append('\n');
            alerts.apply(table).stream()
                    .filter(alert -> alert.getRule().equals(RuleType.STALE_STATISTICS.label()))
                    .forEach(alert -> script.append("-- " + alert.getSummary() + "\n"));
            script.append(table.getCollectSql());
        }
        return script.toString();
    }

    private void add(TableStatus table) {
        if (table.getStaging()) {
            staging++;
        } else {
            needed++;
            chosen.add(table);
        }
    }
}
