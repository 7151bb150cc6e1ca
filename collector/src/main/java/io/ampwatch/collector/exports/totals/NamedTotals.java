package io.ampwatch.collector.exports.totals;

import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.sheet.TotalLabels;
import io.ampwatch.collector.exports.values.Figure;
import io.ampwatch.collector.exports.values.Numbers;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds totals that have every key, as when a spreadsheet has summed the Vproc column too. Such a row cannot be told
 * from a database or table called Total by its name. So it is a total only if it is the sum of the rows above it.
 */
public final class NamedTotals {
    private static final String TOTAL = "total";

    private final Sheet sheet;
    private final Numbers numbers;
    private final Aggregates all = new Aggregates();
    private Aggregates sinceTotal = new Aggregates();
    private final int[] names;
    private @Nullable Row lastOrdinary;
    private @Nullable BitSet lines;

    public NamedTotals(Sheet sheet, Numbers numbers) {
        this.sheet = sheet;
        this.numbers = numbers;
        names = sheet.positions(List.of(Columns.DATABASE, Columns.TABLE));
    }

    /** The sheet is searched only once a row has such a name. */
    public boolean includes(Row row) {
        if (lastOrdinary != null && row.repeats(lastOrdinary, names)) {
            return false;
        }
        if (!isNamedTotal(row)) {
            lastOrdinary = row;
            return false;
        }
        if (lines == null) {
            BitSet found = new BitSet();
            try (Stream<Row> rows = sheet.rows()) {
                rows.forEach(each -> take(each, found));
            }
            lines = found;
            sheet.leaveOut(found);
        }
        return lines.get(row.line());
    }

    private void take(Row row, BitSet found) {
        List<Figure> figures = numbers.figures(row);
        if (row.isTotal()) {
            sinceTotal = new Aggregates();
        } else if (isNamedTotal(row) && (isSumOf(sinceTotal, figures) || isSumOf(all, figures))) {
            found.set(row.line());
            sinceTotal = new Aggregates();
        } else {
            sinceTotal.add(figures);
            all.add(figures);
        }
    }

    /** A row may equal a single row, or a run of zeros, by chance. */
    private static boolean isSumOf(Aggregates rows, List<Figure> figures) {
        return rows.size() > 1
                && figures.stream().anyMatch(figure -> figure.value() != 0)
                && figures.stream().allMatch(rows::hasSum);
    }

    private static boolean isNamedTotal(Row row) {
        return isLabel(row.cell(Columns.DATABASE)) || isLabel(row.cell(Columns.TABLE));
    }

    /** The first test spares nearly every name the slower second one. */
    private static boolean isLabel(String name) {
        return name.regionMatches(true, name.length() - TOTAL.length(), TOTAL, 0, TOTAL.length())
                && TotalLabels.isLabel(name);
    }
}
