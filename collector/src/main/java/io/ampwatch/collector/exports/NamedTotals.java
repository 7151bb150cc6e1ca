package io.ampwatch.collector.exports;

import io.ampwatch.collector.exports.Sheet.Row;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds totals that have every key, as when a spreadsheet has summed the Vproc column too. Such a row cannot be told
 * from a database or table called Total by its name. So it is a total only if it is the sum of the rows above it.
 */
final class NamedTotals {
    private static final String TOTAL = "total";

    private final Sheet sheet;
    private final Cells cells;
    private final RowGroup all = new RowGroup();
    private RowGroup sinceTotal = new RowGroup();
    private @Nullable BitSet lines;

    NamedTotals(Sheet sheet, Cells cells) {
        this.sheet = sheet;
        this.cells = cells;
    }

    /** The sheet is searched only once a row has such a name. */
    boolean includes(Row row) {
        if (!isNamedTotal(row)) {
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
        return lines.get(Math.toIntExact(row.place().line()));
    }

    private void take(Row row, BitSet found) {
        List<Figure> figures = cells.figures(row);
        if (row.isTotal()) {
            sinceTotal = new RowGroup();
        } else if (isNamedTotal(row) && (isSumOf(sinceTotal, figures) || isSumOf(all, figures))) {
            found.set(Math.toIntExact(row.place().line()));
            sinceTotal = new RowGroup();
        } else {
            sinceTotal.add(figures);
            all.add(figures);
        }
    }

    /** A row may equal a single row, or a run of zeros, by chance. */
    private static boolean isSumOf(RowGroup rows, List<Figure> figures) {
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
