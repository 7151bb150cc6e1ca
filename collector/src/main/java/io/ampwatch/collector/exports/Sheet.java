package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A delimited text file as rows under named columns. It can be read more than once. */
final class Sheet {
    private final String name;
    private final Path file;
    private final Header header;
    private final Map<String, Integer> positions = new HashMap<>();

    /** The name is what messages call the file. */
    Sheet(String name, Path file, Collection<String> knownColumns) throws IOException {
        this.name = name;
        this.file = file;
        try {
            header = Header.find(file, knownColumns);
            knownColumns.forEach(column -> positions.put(column, header.indexOf(column)));
        } catch (Refusal e) {
            throw e.at(name);
        } catch (CsvParseException e) {
            throw unreadable(name, e);
        }
    }

    String name() {
        return name;
    }

    boolean has(String column) {
        return position(column) >= 0;
    }

    void require(String column) {
        if (!has(column)) {
            throw new Refusal("the column " + column + " is missing").at(name + ", line " + header.line());
        }
    }

    /** The rows below the header, without empty ones. The caller closes the stream. */
    Stream<Row> rows() {
        try {
            CsvReader<CsvRecord> csv = Header.csv()
                    .fieldSeparator(header.separator())
                    .trimWhitespacesAroundQuotes(header.separator() != '\t')
                    .ofCsvRecord(file);
            csv.skipLines(header.line());
            return csv.stream()
                    .filter(record -> !record.getFields().stream().allMatch(String::isBlank))
                    .filter(record -> !header.isRepeatedBy(record.getFields()))
                    .map(Row::new);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Refusal unreadable(String name, CsvParseException e) {
        return new Refusal(e.getMessage() + ": a quote is out of place, or a line is over 1 MB long").at(name);
    }

    private int position(String column) {
        return Objects.requireNonNull(positions.get(column));
    }

    /** One row. Its refusals name the file, the line, the column and the value. */
    final class Row {
        private final CsvRecord record;

        private Row(CsvRecord record) {
            this.record = record;
            List<String> cells = record.getFields();
            int columns = header.columns().size();
            boolean fits = cells.size() < columns
                    ? header.columns().subList(cells.size(), columns).stream().allMatch(String::isEmpty)
                    : cells.subList(columns, cells.size()).stream().allMatch(String::isBlank);
            if (!fits) {
                throw new Refusal("the row has " + cells.size() + " values, but the header has " + columns + ": "
                                + Refusal.quote(String.join("" + header.separator(), cells)))
                        .at(place().toString());
            }
        }

        /** About as many bytes as the row takes in its file. */
        int length() {
            return record.getFields().stream()
                    .mapToInt(cell -> cell.length() + 1)
                    .sum();
        }

        /** The trimmed cell; empty for a column that the file lacks. A history table may keep its time in two. */
        String text(String column) {
            if (column.equals(Cells.TIME) && !has(column)) {
                return (text(Cells.LOG_DATE) + " " + text(Cells.LOG_TIME)).strip();
            }
            return has(column) ? record.getField(position(column)).strip() : "";
        }

        boolean isNull(String column) {
            return Numbers.isNull(text(column));
        }

        String name(String column) {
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
                throw new Refusal(Refusal.quote(text(column)) + " " + e.getMessage()).at(place(column));
            }
        }

        Place place() {
            return new Place(name, record.getStartingLineNumber());
        }

        String place(String column) {
            return place() + ", column " + (column.equals(Cells.TIME) && !has(column) ? Cells.LOG_DATE : column);
        }
    }
}
