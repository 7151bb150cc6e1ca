package io.ampwatch.collector.exports.bteq;

import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.DataPatterns;
import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sheet.Titles;
import io.ampwatch.collector.exports.sheet.TotalLabels;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows and totals under one title of a BTEQ report. It refuses a result that is not all there. */
final class ReportResult {
    private static final String WIDEN = ": export again after .SET WIDTH 4000 and .SET FOLDLINE OFF";
    private static final Pattern SUM = Pattern.compile("(?i)\\bSum\\(");

    private final FileLine place;
    private final ColumnLayout layout;
    private final Titles titles;
    private final @Nullable StatusLine status;
    private final DelimitedCopy out;
    private final List<Integer> keys;
    private final List<Integer> figures;
    private final int vproc;
    private final int database;
    private long rows;
    private long totalLines;

    ReportResult(FileLine place, ColumnLayout layout, Titles titles, @Nullable StatusLine status, DelimitedCopy out) {
        this.place = place;
        this.layout = layout;
        this.titles = titles;
        this.status = status;
        this.out = out;
        try {
            checkWidth();
            keys = positions(Columns.KEYS);
            figures = new ArrayList<>(positions(Columns.NUMBERS));
            figures.addAll(positions(Columns.TIMES));
            vproc = titles.indexOf(Columns.VPROC);
            database = titles.indexOf(Columns.DATABASE);
        } catch (BadUsage e) {
            throw e.at(place.toString());
        }
        out.write(place.line(), titles.written());
    }

    /** The titles come again on each page, and above each export that is appended to a report. */
    boolean takeRepeatedTitles(long number, List<String> cells) {
        boolean repeated = titles.areRepeatedBy(cells);
        if (repeated) {
            out.write(number, cells);
        }
        return repeated;
    }

    List<String> cells(String line) {
        return layout.cells(line);
    }

    /** True for a line with a value in each key column and a figure where one belongs, whatever it begins with. */
    boolean isWholeRow(List<String> cells) {
        return holdsFigures(cells)
                && keys.stream()
                        .map(cells::get)
                        .noneMatch(key -> key.isEmpty() || (key.endsWith(")") && TotalLabels.holdsAggregateTitle(key)))
                && (vproc < 0 || DataPatterns.isFigure(cells.get(vproc)) || DataPatterns.isNull(cells.get(vproc)));
    }

    boolean holdsFigures(List<String> cells) {
        return cells.size() == titles.size()
                && figures.stream().map(cells::get).anyMatch(cell -> DataPatterns.isFigure(cell) || cell.equals("?"));
    }

    boolean holdsNumbers(String line) {
        return layout.numbers(line).stream().anyMatch(DataPatterns::isFigure);
    }

    /** After .SET TITLEDASHES OFF, only its title marks the line of a WITH clause. */
    boolean isTitledTotal(String line) {
        List<String> cells = cells(line);
        return TotalLabels.holdsAggregateTitle(line)
                || (cells.size() != titles.size() && TotalLabels.isLabel(cells.get(0)));
    }

    /** False once all the announced rows may have come. */
    boolean awaitsRows() {
        return status == null || rows + totalLines < status.rows();
    }

    void addRow(FileLine at, String line, List<String> cells) {
        if (cells.size() != titles.size()) {
            throw at.refusal(
                    "the row does not fit the report's " + titles.size() + " columns: " + Quoted.of(line.strip()));
        }
        if (keys.stream().anyMatch(key -> cells.get(key).isEmpty() || (key == vproc && isLabel(cells.get(key))))) {
            totalLines++;
        } else {
            rows++;
        }
        out.write(at.line(), cells);
    }

    /** Rewrites the line of a WITH clause as a spreadsheet would have it: a label, no keys, and the figures. */
    void addSummary(long number, String line) {
        List<String> byCells = layout.cells(line);
        List<String> cells = new ArrayList<>(
                layout.hasSeparator() && byCells.size() == titles.size() ? byCells : layout.numbers(line));
        totalLines++;
        if (cells.stream().anyMatch(DataPatterns::isFigure) && database >= 0) {
            keys.forEach(key -> cells.set(key, ""));
            cells.set(database, SUM.matcher(line).find() ? TotalLabels.WITH_SUM : TotalLabels.WITH_OTHER);
            out.write(number, cells);
        }
    }

    void end() {
        if (status != null) {
            status.checkRows(rows, totalLines);
        }
        if (rows + totalLines == 0) {
            throw place.refusal("there are no rows under these titles; if the lines are folded" + WIDEN);
        }
    }

    private static boolean isLabel(String cell) {
        return !DataPatterns.isFigure(cell) && TotalLabels.isLabel(cell);
    }

    private List<Integer> positions(List<String> columns) {
        return columns.stream().map(titles::indexOf).filter(index -> index >= 0).toList();
    }

    private void checkWidth() {
        if (status != null && status.columns() > titles.size()) {
            throw new BadUsage(
                    "the report announces " + status.columns() + " columns, but shows " + titles.size() + WIDEN);
        }
        if (titles.lastIsCutOff()) {
            throw new BadUsage("the last column's title, "
                    + Quoted.of(titles.written().get(titles.size() - 1)) + ", is cut off" + WIDEN);
        }
    }
}
