package io.ampwatch.collector.exports.sheet;

import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row of a sheet. Its refusals name the file, the line, the column and the value. */
public final class Row {
    /** Teradata writes this for a character that it cannot translate, and Windows at the end of joined files. */
    private static final char SUBSTITUTE = 0x1A;

    private final Sheet sheet;
    private final Cells cells;
    private final boolean followsHeader;
    private final Optional<String> missingKey;

    Row(Sheet sheet, Cells cells, boolean followsHeader) {
        this.sheet = sheet;
        this.cells = cells;
        this.followsHeader = followsHeader;
        int columns = sheet.header().titles().size();
        boolean fits = cells.size() == columns
                || (cells.size() < columns
                        ? sheet.header().titles().areBlankFrom(cells.size())
                        : cells.subList(columns, cells.size()).stream().allMatch(String::isBlank));
        if (!fits) {
            throw place().refusal("the row has " + cells.size() + " values, but the header has " + columns + ": "
                    + Quoted.of(String.join("" + sheet.header().separator(), cells)));
        }
        missingKey = findMissingKey();
    }

    public List<String> cells() {
        return cells;
    }

    /** True if the header is repeated right above it. */
    public boolean followsHeader() {
        return followsHeader;
    }

    /** A row that does not say which AMP, table, database or time it is about can only be a total. */
    public boolean isTotal() {
        return missingKey.isPresent();
    }

    public Optional<String> missingKey() {
        return missingKey;
    }

    /** About as many bytes as the row takes in its file. */
    public int length() {
        return cells.length();
    }

    /** The trimmed cell; empty for a column that the file lacks. */
    public String cell(String column) {
        int position = sheet.position(column);
        return position < 0 ? "" : cells.get(position).strip();
    }

    /** The number at this position of the sheet if it is plain digits, as nearly all are. Else it is negative. */
    public long plainNumber(int position) {
        return cells.number(position);
    }

    /** Whether the cells at these positions of the sheet are written as in another row. */
    public boolean repeats(Row other, int[] positions) {
        for (int position : positions) {
            if (!cells.repeats(other.cells, position)) {
                return false;
            }
        }
        return true;
    }

    /** As {@link #cell}, but it joins the date and the time that a history table may keep in two columns. */
    public String text(String column) {
        if (column.equals(Columns.TIME) && !sheet.has(column)) {
            return (cell(Columns.LOG_DATE) + " " + cell(Columns.LOG_TIME)).strip();
        }
        return cell(column);
    }

    public boolean isNull(String column) {
        return DataPatterns.isNull(text(column));
    }

    public String name(String column) {
        if (text(column).indexOf(SUBSTITUTE) >= 0) {
            throw new BadUsage("the name " + Quoted.of(text(column)) + " holds the control character 0x1A, which "
                            + "Teradata writes for one that it cannot translate: use a UTF8 session, and "
                            + ConflictCauses.useNewView(sheet.has(Columns.TABLE)))
                    .at(place(column));
        }
        try {
            return Contract.checkName(text(column));
        } catch (BadRecord e) {
            throw e.at(place(column));
        }
    }

    public @Nullable String nameOrNull(String column) {
        return isNull(column) ? null : name(column);
    }

    /** The reader turns the text into a value, or throws a {@link BadValue}. */
    public <T> T get(String column, Function<String, T> reader) {
        try {
            return reader.apply(text(column));
        } catch (BadValue e) {
            throw new BadUsage(Quoted.of(text(column)) + " " + e.getMessage()).at(place(column));
        }
    }

    /** As {@link #get}, but gives nothing for NULL and for a column that the file lacks. */
    public <T> Optional<T> find(String column, Function<String, T> reader) {
        return isNull(column) ? Optional.empty() : Optional.of(get(column, reader));
    }

    public FileLine place() {
        return new FileLine(sheet.name(), cells.line());
    }

    /** The number of the row's line, by which a second pass through the sheet finds it again. */
    public int line() {
        return Math.toIntExact(cells.line());
    }

    public String place(String column) {
        return place() + ", column " + (column.equals(Columns.TIME) && !sheet.has(column) ? Columns.LOG_DATE : column);
    }

    private Optional<String> findMissingKey() {
        for (int i = 0; i < sheet.keys().size(); i++) {
            String key = sheet.keys().get(i).column();
            int position = sheet.keys().get(i).position();
            if (cells.number(position) == Cells.NOT_PLAIN) {
                String cell = cells.get(position).strip();
                if (DataPatterns.isNull(cell)
                        || (key.equals(Columns.VPROC)
                                && !DataPatterns.isPlainNumber(cell)
                                && TotalLabels.isLabel(cell))) {
                    return Optional.of(key);
                }
            }
        }
        return Optional.empty();
    }
}
