package io.ampwatch.collector.exports.totals;

import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.sheet.TotalLabels;
import io.ampwatch.collector.exports.values.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Checks a sheet's rows against its totals. Most totals stand right below their rows, and are checked in one pass.
 * Those that do not match the rows above them are left to {@link ScatteredTotals}.
 */
public final class TotalsCheck {
    /** The most totals in succession, such as a subtotal and then the grand total, that are told apart. */
    private static final int LEVELS = 32;

    private final Numbers numbers;
    private final BitSet unmatchedLines = new BitSet();

    /** Index n has the rows since the last total that came right after n other totals. */
    private final List<Aggregates> levels = new ArrayList<>();

    private final Aggregates all = new Aggregates();
    private Aggregates sinceHeader = new Aggregates();
    private Aggregates sinceTotal = new Aggregates();
    private int level;

    private TotalsCheck(Numbers numbers) {
        this.numbers = numbers;
    }

    public static void check(Sheet sheet, Numbers numbers, Path scratch) throws IOException {
        TotalsCheck totals = new TotalsCheck(numbers);
        try (Stream<Row> rows = sheet.rows()) {
            rows.forEach(totals::take);
        }
        if (!totals.unmatchedLines.isEmpty()) {
            new ScatteredTotals(sheet, numbers, totals.unmatchedLines).check(scratch);
        }
    }

    private void take(Row row) {
        if (row.followsHeader()) {
            addUpLevels();
            sinceHeader = new Aggregates();
        }
        if (!row.isTotal()) {
            sinceTotal.add(numbers.figures(row));
            level = 0;
            return;
        }
        addUpLevels();
        Aggregates above = level < levels.size() ? levels.get(level) : all;
        check(row, above);
        if (level < levels.size()) {
            levels.set(level, new Aggregates());
        } else if (level < LEVELS) {
            levels.add(new Aggregates());
        }
        level++;
    }

    private void addUpLevels() {
        Stream.concat(levels.stream(), Stream.of(all, sinceHeader)).forEach(group -> group.addAll(sinceTotal));
        sinceTotal = new Aggregates();
    }

    private void check(Row row, Aggregates above) {
        TotalRow total = TotalRow.of(row, numbers);
        if (total.figures().isEmpty()) {
            if (!hasLabel(row)) {
                throw row.place().refusal("the row has no " + total.lacks() + " and no figures");
            }
            return;
        }
        if (!namesItsRows(row) && Stream.of(above, sinceHeader, all).anyMatch(total::matches)) {
            return;
        }
        if (List.of(TotalLabels.WITH_SUM, TotalLabels.WITH_OTHER).contains(row.text(Columns.DATABASE))) {
            throw total.refusal(above);
        }
        unmatchedLines.set(row.line());
    }

    private static boolean hasLabel(Row row) {
        return row.cells().stream().anyMatch(cell -> TotalLabels.isLabel(cell.strip()));
    }

    /** A total of ROLLUP, CUBE or GROUPING SETS is about the rows with its keys, whatever stands above it. */
    private static boolean namesItsRows(Row row) {
        return !hasLabel(row)
                && Stream.of(Columns.DATABASE, Columns.TABLE, Columns.VPROC).anyMatch(key -> !row.isNull(key));
    }
}
