package io.ampwatch.collector.exports;

import io.ampwatch.collector.exports.Sheet.Row;
import io.ampwatch.schemas.refusals.BadUsage;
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
final class Totals {
    /** Totals in a row, such as a subtotal and then the grand total, are told apart up to this many. */
    private static final int LEVELS = 32;

    private final Cells cells;
    private final BitSet unmatchedLines = new BitSet();

    /** At index n, the rows since the last total that was preceded by n other totals in a row. */
    private final List<RowGroup> levels = new ArrayList<>();

    private final RowGroup all = new RowGroup();
    private RowGroup sinceHeader = new RowGroup();
    private RowGroup sinceTotal = new RowGroup();
    private int level;

    private Totals(Cells cells) {
        this.cells = cells;
    }

    static void check(Sheet sheet, Cells cells, Path scratch) throws IOException {
        Totals totals = new Totals(cells);
        try (Stream<Row> rows = sheet.rows()) {
            rows.forEach(totals::take);
        }
        if (!totals.unmatchedLines.isEmpty()) {
            new ScatteredTotals(sheet, cells, totals.unmatchedLines).check(scratch);
        }
    }

    static Total read(Row row, Cells cells) {
        return new Total(
                cells.figures(row),
                row.cells().stream().noneMatch(cell -> TotalLabels.namesOtherThanSum(cell.strip())),
                row.missingKey().orElseThrow(),
                row.place());
    }

    private void take(Row row) {
        if (row.followsHeader()) {
            addUpLevels();
            sinceHeader = new RowGroup();
        }
        if (!row.isTotal()) {
            sinceTotal.add(cells.figures(row));
            level = 0;
            return;
        }
        addUpLevels();
        RowGroup above = level < levels.size() ? levels.get(level) : all;
        check(row, above);
        if (level < levels.size()) {
            levels.set(level, new RowGroup());
        } else if (level < LEVELS) {
            levels.add(new RowGroup());
        }
        level++;
    }

    private void addUpLevels() {
        Stream.concat(levels.stream(), Stream.of(all, sinceHeader)).forEach(group -> group.addAll(sinceTotal));
        sinceTotal = new RowGroup();
    }

    private void check(Row row, RowGroup above) {
        Total total = read(row, cells);
        if (total.figures().isEmpty()) {
            if (!hasLabel(row)) {
                throw new BadUsage("the row has no " + total.lacks() + " and no figures")
                        .at(row.place().toString());
            }
            return;
        }
        if (!namesItsRows(row) && Stream.of(above, sinceHeader, all).anyMatch(total::matches)) {
            return;
        }
        if (List.of(TotalLabels.WITH_SUM, TotalLabels.WITH_OTHER).contains(row.text(Columns.DATABASE))) {
            throw total.refusal(above);
        }
        unmatchedLines.set(Math.toIntExact(row.place().line()));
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
