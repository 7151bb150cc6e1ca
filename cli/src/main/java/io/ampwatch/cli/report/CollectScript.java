package io.ampwatch.cli.report;

import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The statistics to collect tonight, most worthwhile first, as a script that runs as it stands. */
public final class CollectScript {
    private CollectScript() {}

    public static void print(TableFindings tables, int limit, PrintWriter out) {
        SystemTables system = tables.system()
                .filter(found -> tables.all().anyMatch(table -> table.getStatisticsAt() != null))
                .orElseThrow(() -> new BadUsage("--format sql needs an export of DBC.StatsV among the files"));
        Map<Boolean, Long> byStaging = tables.all()
                .map(TableState::getStatus)
                .filter(table -> table.getCollectWorth() > 0)
                .collect(Collectors.partitioningBy(TableStatus::getStaging, Collectors.counting()));
        List<TableState> chosen = tables.top(
                table -> table.getCollectWorth() > 0 && !table.getStaging(),
                Comparator.comparingLong(TableStatus::getCollectWorth),
                limit);
        out.println("-- Statistics to collect on " + system.getSystem() + ", as of " + Units.time(system.getSeenAt())
                + ", ranked by size, change and use.");
        out.println("-- Tables: " + Units.count(chosen.size()) + " of " + Units.count(byStaging.getOrDefault(false, 0L))
                + " that need it. Staging tables left out: " + Units.count(byStaging.getOrDefault(true, 0L)) + ".");
        for (TableState table : chosen) {
            out.println();
            tables.alerts().apply(table).stream()
                    .filter(alert -> alert.getRule().equals(RuleType.STALE_STATISTICS.label()))
                    .forEach(alert -> out.println("-- " + alert.getSummary()));
            out.print(table.getStatus().getCollectSql());
        }
    }
}
