package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.schemas.text.Quoted;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A delimited text file as rows under named columns. It can be read more than once. */
final class Sheet {
    /** Teradata writes this for a character that it cannot translate, and Windows at the end of joined files. */
    private static final char SUBSTITUTE = 0x1A;

    private static final Pattern FILLER = Pattern.compile("[\\s\\x1A]*+|[-=\\s]{2,}+");
    private static final int VALUES_REMEMBERED = 10_000;

    private final String name;
    private final Path file;
    private final boolean fromReport;
    private final Header header;
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<String> keys;
    private BitSet leftOut = new BitSet();

    /** The name is what messages call the file. */
    Sheet(String name, Path file, boolean fromReport) throws IOException {
        this.name = name;
        this.file = file;
        this.fromReport = fromReport;
        header = Header.find(name, file);
        try {
            Columns.ALL.forEach(column -> positions.put(column, header.titles().indexOf(column)));
        } catch (Refusal e) {
            throw e.at(name);
        }
        keys = Columns.KEYS.stream()
                .filter(key -> has(key) && !(key.equals(Columns.LOG_DATE) && has(Columns.TIME)))
                .toList();
    }

    long bytes() throws IOException {
        return Files.size(file);
    }

    boolean isFromReport() {
        return fromReport;
    }

    String name() {
        return name;
    }

    boolean has(String column) {
        return position(column) >= 0;
    }

    void require(String column) {
        if (!has(column)) {
            throw missing("the column " + column + " is missing", column);
        }
    }

    /** Refuses the file for lack of a column, and says so if an aggregate of it is there that is of no use. */
    Refusal missing(String problem, String column) {
        String aggregate = header.titles()
                .aggregateOf(column)
                .map(title -> "; " + Quoted.of(title.strip()) + " cannot stand for it, so select the column itself")
                .orElse("");
        return new BadUsage(problem + aggregate).at(new Place(name, header.line()).toString());
    }

    /** From now on, {@link #rows} skips these lines. */
    void leaveOut(BitSet lines) {
        leftOut = lines;
    }

    /** The rows and totals below the header, without empty rows and rows of dashes. The caller closes the stream. */
    Stream<Row> rows() {
        try {
            CsvReader<CsvRecord> csv = Lines.csv()
                    .fieldSeparator(header.separator())
                    .trimWhitespacesAroundQuotes(header.separator() != '\t')
                    .ofCsvRecord(file);
            csv.skipLines(header.line());
            return csv.stream().mapMulti(new RowFilter()::take);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The cells of these columns, without most of their repeats. The caller closes the stream. */
    Stream<String> values(List<String> columns) {
        Set<String> recent = new HashSet<>();
        return rows().flatMap(row -> columns.stream().map(row::text)).filter(text -> {
            if (recent.size() == VALUES_REMEMBERED) {
                recent.clear();
            }
            return recent.add(text);
        });
    }

    static Refusal unreadable(String name, CsvParseException e) {
        return new BadUsage(e.getMessage() + ": a quote is out of place, or a line is over 1 MB long").at(name);
    }

    private int position(String column) {
        return Objects.requireNonNull(positions.get(column));
    }

    /** Leaves out what holds no data. Files that are joined end to end repeat their header. */
    private final class RowFilter {
        private boolean afterHeader;

        void take(CsvRecord record, Consumer<Row> rows) {
            List<String> cells = record.getFields();
            if (!holdsNumber(cells)) {
                if (cells.stream().allMatch(FILLER.asMatchPredicate())) {
                    return;
                }
                if (header.titles().areRepeatedBy(cells)) {
                    afterHeader = true;
                    return;
                }
            }
            if (!leftOut.get(Math.toIntExact(record.getStartingLineNumber()))) {
                rows.accept(new Row(record, afterHeader));
                afterHeader = false;
            }
        }

        /** This spares nearly every row the slower tests. */
        private boolean holdsNumber(List<String> cells) {
            for (int i = 0; i < cells.size() && i < header.titles().size(); i++) {
                String cell = cells.get(i);
                if (!cell.isEmpty() && Character.isDigit(cell.charAt(0))) {
                    return !cell.equals(header.titles().written().get(i));
                }
            }
            return false;
        }
    }

    /** One row. Its refusals name the file, the line, the column and the value. */
    final class Row {
        private final CsvRecord record;
        private final boolean followsHeader;

        private Row(CsvRecord record, boolean followsHeader) {
            this.record = record;
            this.followsHeader = followsHeader;
            List<String> cells = record.getFields();
            int columns = header.titles().size();
            boolean fits = cells.size() == columns
                    || (cells.size() < columns
                            ? header.titles().areBlankFrom(cells.size())
                            : cells.subList(columns, cells.size()).stream().allMatch(String::isBlank));
            if (!fits) {
                throw new BadUsage("the row has " + cells.size() + " values, but the header has " + columns + ": "
                                + Quoted.of(String.join("" + header.separator(), cells)))
                        .at(place().toString());
            }
        }

        List<String> cells() {
            return record.getFields();
        }

        /** True if the header is repeated right above it. */
        boolean followsHeader() {
            return followsHeader;
        }

        /** A row that does not say which AMP, table, database or time it is about can only be a total. */
        boolean isTotal() {
            return missingKey().isPresent();
        }

        Optional<String> missingKey() {
            for (String key : keys) {
                String cell = cell(key);
                if (Numbers.isNull(cell)
                        || (key.equals(Columns.VPROC) && !Numbers.isPlain(cell) && TotalLabels.isLabel(cell))) {
                    return Optional.of(key);
                }
            }
            return Optional.empty();
        }

        /** About as many bytes as the row takes in its file. */
        int length() {
            return record.getFields().stream()
                    .mapToInt(cell -> cell.length() + 1)
                    .sum();
        }

        /** The trimmed cell; empty for a column that the file lacks. */
        String cell(String column) {
            int position = position(column);
            return position < 0 ? "" : record.getField(position).strip();
        }

        /** As {@link #cell}, but it joins the date and the time that a history table may keep in two columns. */
        String text(String column) {
            if (column.equals(Columns.TIME) && !has(column)) {
                return (cell(Columns.LOG_DATE) + " " + cell(Columns.LOG_TIME)).strip();
            }
            return cell(column);
        }

        boolean isNull(String column) {
            return Numbers.isNull(text(column));
        }

        String name(String column) {
            if (text(column).indexOf(SUBSTITUTE) >= 0) {
                throw new BadUsage("the name " + Quoted.of(text(column)) + " holds the control character 0x1A, which "
                                + "Teradata writes for one that it cannot translate: use a UTF8 session, and "
                                + Conflicts.useNewView(has(Columns.TABLE)))
                        .at(place(column));
            }
            try {
                return Contract.checkName(text(column));
            } catch (Refusal e) {
                throw e.at(place(column));
            }
        }

        @Nullable
        String nameOrNull(String column) {
            return isNull(column) ? null : name(column);
        }

        <T> T get(String column, Function<String, T> reader) {
            try {
                return reader.apply(text(column));
            } catch (BadValue e) {
                throw new BadUsage(Quoted.of(text(column)) + " " + e.getMessage()).at(place(column));
            }
        }

        Place place() {
            return new Place(name, record.getStartingLineNumber());
        }

        String place(String column) {
            return place() + ", column " + (column.equals(Columns.TIME) && !has(column) ? Columns.LOG_DATE : column);
        }
    }
}
