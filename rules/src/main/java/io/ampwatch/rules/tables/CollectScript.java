package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.schemas.text.Units;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statistics to collect tonight on one system, most worthwhile first, as a script that runs as it stands. */
public final class CollectScript {
    public static final int DEFAULT_LIMIT = 100;
    public static final int HIGHEST_LIMIT = 100_000;

    /** How many tables beyond the limit are kept in each ranking, to fill what a table that does not fit leaves. */
    private static final int SPARE = 10_000;

    private static final int NAMED = 5;
    private static final Comparator<TableStatus> BY_WORTH = Comparator.comparingLong(TableStatus::getCollectWorth);
    private static final String HEADER = """
            -- Statistics to collect on %s, as of %s, ranked by size, change and use.
            -- Tables: %s of %s that need it. Staging tables left out: %s.
            """;

    /** The most tables in a script, and the most bytes that they may hold together, or null for any. */
    public record Budget(int statements, @Nullable Long bytes) {
        /** A table of unknown size could break any limit on bytes. */
        private boolean fits(TableStatus table, long spentBytes) {
            return bytes == null || (table.getUsedBytes() != null && table.getUsedBytes() <= bytes - spentBytes);
        }

        /** The table's worth, over the shares of the two limits that it takes. */
        private double yieldOf(TableStatus table) {
            double ofBytes = bytes == null ? 0 : bytesOf(table) / (bytes + 1.0);
            return table.getCollectWorth() / (ofBytes + 1.0 / statements);
        }
    }

    /** Some tables, counted. The bytes are those of the ones whose size is known. */
    public record Tally(long tables, long bytes, long unsized) {
        static final Tally NONE = new Tally(0, 0, 0);

        Tally plus(TableStatus table) {
            return new Tally(
                    tables + 1,
                    bytes + Math.min(bytesOf(table), Long.MAX_VALUE - bytes),
                    unsized + (table.getUsedBytes() == null ? 1 : 0));
        }

        Tally minus(Tally part) {
            return new Tally(tables - part.tables, bytes - part.bytes, unsized - part.unsized);
        }

        String words() {
            String unknown = Units.count(unsized, "table") + " of unknown size";
            if (unsized > 0 && unsized == tables) {
                return unknown;
            }
            return Units.bytes(bytes) + " in " + Units.count(tables - unsized, "table")
                    + (unsized > 0 ? " and " + unknown : "");
        }
    }

    /** The tables of a script in its order, and what it leaves out: tables that do not fit, and {@code staging} ones. */
    public record Contents(List<TableStatus> tables, Tally scanned, Tally leftOut, long staging) {}

    private final Budget budget;
    private final TopTables byWorth;
    private final TopTables byYield;
    private Tally needed = Tally.NONE;
    private long staging;

    public CollectScript(Stream<TableStatus> tables, Budget budget) {
        this.budget = budget;
        byWorth = new TopTables(BY_WORTH, budget.statements() + SPARE);
        byYield = new TopTables(Comparator.comparingDouble(budget::yieldOf), budget.statements() + SPARE);
        tables.filter(table -> table.getCollectWorth() > 0).forEach(this::add);
    }

    public Contents contents() {
        List<TableStatus> chosen = choose();
        Tally scanned = Tally.NONE;
        for (TableStatus table : chosen) {
            scanned = scanned.plus(table);
        }
        return new Contents(chosen, scanned, needed.minus(scanned), staging);
    }

    /** A table's {@code stale-statistics} alert, if {@code alerts} gives one, becomes a comment above its statement. */
    public String text(String system, Instant asOf, Function<TableStatus, List<Alert>> alerts) {
        Contents contents = contents();
        List<TableStatus> tables = contents.tables();
        // The name may come from a request, and a line break in it would end the comment.
        String name = system.replaceAll("\\p{Cc}", "?");
        StringBuilder script = new StringBuilder(HEADER.formatted(
                name,
                Units.time(asOf),
                Units.count(tables.size()),
                Units.count(needed.tables()),
                Units.count(staging)));
        script.append(account(contents));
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
            return;
        }
        needed = needed.plus(table);
        byWorth.add(table);
        if (budget.bytes() != null && budget.fits(table, 0)) {
            byYield.add(table);
        }
    }

    /**
     * The best choice is a knapsack problem. Of two greedy ones the better is taken: by worth alone, one large table can
     * crowd out many better ones, and by yield alone a small one can crowd out the best.
     */
    private List<TableStatus> choose() {
        List<TableStatus> worthiest = fill(byWorth);
        List<TableStatus> thriftiest = fill(byYield);
        return worth(worthiest) >= worth(thriftiest)
                ? worthiest
                : thriftiest.stream().sorted(BY_WORTH.reversed()).toList();
    }

    private List<TableStatus> fill(TopTables ranking) {
        List<TableStatus> chosen = new ArrayList<>();
        long spent = 0;
        for (TableStatus table : ranking.highestFirst()) {
            if (chosen.size() < budget.statements() && budget.fits(table, spent)) {
                chosen.add(table);
                spent += bytesOf(table);
            }
        }
        return chosen;
    }

    /** The comments that say what is scanned and what is left out. */
    private String account(Contents contents) {
        Tally scanned = contents.scanned();
        Tally left = contents.leftOut();
        Long limit = budget.bytes();
        String scans =
                "-- Scans " + scanned.words() + (limit == null ? "" : ", of a budget of " + Units.bytes(limit)) + ".\n";
        if (left.tables() == 0) {
            return scans + "-- Nothing else is left out.\n";
        }
        Set<String> keys = contents.tables().stream().map(Names::tableKey).collect(Collectors.toSet());
        return scans + "-- Left out: " + left.words() + ". The most worthwhile of them:\n"
                + byWorth.highestFirst().stream()
                        .filter(table -> !keys.contains(Names.tableKey(table)))
                        .limit(NAMED)
                        .map(CollectScript::leftOut)
                        .collect(Collectors.joining());
    }

    private static String leftOut(TableStatus table) {
        Long bytes = table.getUsedBytes();
        return "--   " + table.getDatabase() + "." + table.getTable() + " ("
                + (bytes == null ? "size unknown" : Units.bytes(bytes)) + ")\n";
    }

    private static double worth(List<TableStatus> tables) {
        return tables.stream().mapToDouble(TableStatus::getCollectWorth).sum();
    }

    private static long bytesOf(TableStatus table) {
        return requireNonNullElse(table.getUsedBytes(), 0L);
    }
}
