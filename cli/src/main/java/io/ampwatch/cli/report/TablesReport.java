package io.ampwatch.cli.report;

import static io.ampwatch.cli.report.TextTable.orDash;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.tables.TableTally;
import io.ampwatch.rules.tables.TopTables;
import io.ampwatch.rules.tables.advice.AllAmpSamplingWording;
import io.ampwatch.schemas.avro.StatisticsState;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The part of the text report that is about tables: the worst first, then what to do about each. */
final class TablesReport {
    private static final int SHOWN = 20;

    private static final Comparator<TableStatus> BY_IMPACT = Comparator.comparing(
                    (TableStatus table) -> !table.getFiring().isEmpty())
            .thenComparingLong(TableStatus::getImpact)
            .thenComparingLong(table -> requireNonNullElse(table.getUsedBytes(), 0L));

    private TablesReport() {}

    static void print(TableResults tables, SystemTables system, boolean all, PrintWriter out) {
        TopTables worst = new TopTables(BY_IMPACT, all ? Integer.MAX_VALUE : SHOWN);
        tables.statuses().get().forEach(worst::add);
        List<TableStatus> rows = worst.highestFirst();
        out.println("Tables on " + system.getSystem() + " at " + Units.time(system.getSeenAt()));
        out.println(tally(system));
        out.println();
        table(rows).print(rows, out);
        if (rows.size() < system.getTables()) {
            out.println("... and " + Units.count(system.getTables() - rows.size()) + " more; --all lists them.");
        }
        List<String> notes = notes(tables, system, rows);
        out.print(notes.isEmpty() ? "" : "\n");
        notes.forEach(out::println);
        rows.forEach(table -> tables.alerts().apply(table).forEach(alert -> TextReport.printAlert(alert, out)));
    }

    private static String tally(SystemTables system) {
        String findings = new TreeMap<>(system.getCounts())
                .entrySet().stream()
                        .filter(count -> count.getKey().startsWith(TableTally.ALERT))
                        .map(count -> Units.count(count.getValue()) + " "
                                + count.getKey().substring(TableTally.ALERT.length()))
                        .collect(Collectors.joining(", "));
        return Units.count(system.getTables(), "table") + ": " + (findings.isEmpty() ? "no findings" : findings);
    }

    private static TextTable<TableStatus> table(List<TableStatus> rows) {
        TextTable<TableStatus> table = new TextTable<TableStatus>()
                .text("DATABASE", TableStatus::getDatabase)
                .text("TABLE", TableStatus::getTable);
        if (rows.stream().anyMatch(row -> row.getUsedBytes() != null)) {
            table.figure("SIZE", row -> orDash(row.getUsedBytes(), Units::bytes));
        }
        if (rows.stream().anyMatch(row -> row.getAmps() != null)) {
            table.figure("AMPS", row -> orDash(row.getAmps(), String::valueOf))
                    .figure("SKEW FACTOR", row -> orDash(row.getSkewFactor(), factor -> "" + factor.intValue()))
                    .figure("ONE-AMP SAMPLE", TablesReport::sampleRange);
        }
        if (rows.stream().anyMatch(row -> row.getStatistics() != StatisticsState.UNKNOWN)) {
            table.text("STATISTICS", row -> Names.label(row.getStatistics()) + (row.getSampledOnSkew() ? "*" : ""))
                    .figure("CHANGED", row -> orDash(row.getChangedRatio(), TablesReport::change));
        }
        if (rows.stream().anyMatch(row -> row.getSample() != null)) {
            table.text("SAMPLE", row -> orDash(row.getSample(), Names::label));
        }
        return table.text("FINDINGS", row -> row.getIgnored() ? "ignored" : String.join(", ", row.getFiring()));
    }

    private static List<String> notes(TableResults tables, SystemTables system, List<TableStatus> rows) {
        List<String> notes = new ArrayList<>();
        if (rows.stream().anyMatch(row -> row.getAmps() != null)) {
            notes.add(
                    "ONE-AMP SAMPLE: the row counts that a sample of one AMP could estimate, as a share of the truth.");
        }
        if (rows.stream().anyMatch(TableStatus::getSampledOnSkew)) {
            notes.add("*: collected from a sample, although the table is skewed.");
        }
        int unknown = system.getCounts().getOrDefault(TableTally.STATISTICS + Names.label(StatisticsState.UNKNOWN), 0);
        if (unknown > 0 && unknown < system.getTables()) {
            notes.add("Statistics are unknown for " + Units.count(unknown)
                    + " of the tables: no file of statistics from their time names their database.");
        }
        if (system.getCounts().containsKey(TableTally.ALERT + RuleType.STALE_STATISTICS.label())) {
            notes.add("--format sql prints the statistics to collect tonight.");
        }
        tables.advice()
                .ifPresent(
                        advice -> notes.add("RandomAmpSampling: " + new AllAmpSamplingWording(advice).figures() + "."));
        return notes;
    }

    private static String sampleRange(TableStatus table) {
        Double low = table.getOneAmpSampleLow();
        Double high = table.getOneAmpSampleHigh();
        return low == null || high == null ? "-" : Units.percent(low) + " to " + Units.percent(high);
    }

    private static String change(double share) {
        return share >= 10 ? "over 999%" : Units.percent(share);
    }
}
