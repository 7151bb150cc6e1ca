package io.ampwatch.collector.exports.sheet;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.transport.threads.ReadAhead;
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
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A delimited text file as rows under named columns. It can be read more than once. */
public final class Sheet {

    private static final Pattern FILLER = Pattern.compile("[\\s\\x1A]*+|[-=\\s]{2,}+");
    private static final int VALUES_REMEMBERED = 10_000;

    /** One of {@link Columns#KEYS} that the file has. */
    record Key(String column, int position) {}

    private final String name;
    private final Path file;
    private final boolean fromReport;
    private final Header header;
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<Key> keys;
    private BitSet leftOut = new BitSet();

    /** The name is what messages call the file. */
    public Sheet(String name, Path file, boolean fromReport) throws IOException {
        this.name = name;
        this.file = file;
        this.fromReport = fromReport;
        header = Header.find(name, file);
        try {
            Columns.ALL.forEach(column -> positions.put(column, header.titles().indexOf(column)));
        } catch (BadUsage e) {
            throw e.at(name);
        }
        keys = Columns.KEYS.stream()
                .filter(key -> has(key) && !(key.equals(Columns.LOG_DATE) && has(Columns.TIME)))
                .map(key -> new Key(key, position(key)))
                .toList();
    }

    public long bytes() throws IOException {
        return Files.size(file);
    }

    public boolean isFromReport() {
        return fromReport;
    }

    public String name() {
        return name;
    }

    public boolean has(String column) {
        return position(column) >= 0;
    }

    public boolean isQueryLog() {
        return header.titles().isQueryLog();
    }

    /** True if its titles show that limits and use were summed over the AMPs. */
    public boolean sumsSpace() {
        return header.titles().sumsSpace();
    }

    public void require(String column) {
        if (!has(column)) {
            throw missing("the column " + column + " is missing", column);
        }
    }

    /** Refuses the file for lack of a column, and says so if an aggregate of it is there that is of no use. */
    public BadUsage missing(String problem, String column) {
        String aggregate = header.titles()
                .aggregateOf(column)
                .map(title -> "; " + Quoted.of(title.strip()) + " cannot stand for it, so select the column itself")
                .orElse("");
        return new FileLine(name, header.line()).refusal(problem + aggregate);
    }

    /** From now on, {@link #rows} skips these lines. */
    public void leaveOut(BitSet lines) {
        leftOut = lines;
    }

    /** The rows and totals below the header, without empty rows and rows of dashes. The caller closes the stream. */
    public Stream<Row> rows() {
        return lines().mapMulti(new RowFilter()::take);
    }

    /** Hands over the same rows, while a second thread parses those that follow. */
    public void forEachRow(Consumer<Row> action) {
        RowFilter filter = new RowFilter();
        try (Stream<Cells> lines = lines()) {
            ReadAhead.<Cells>run(lines::forEach, Cells::length, cells -> filter.take(cells, action));
        }
    }

    /** The cells of these columns, without most of their repeats. The caller closes the stream. */
    public Stream<String> values(List<String> columns) {
        Set<String> recent = new HashSet<>();
        return rows().flatMap(row -> columns.stream().map(row::text)).filter(text -> {
            if (recent.size() == VALUES_REMEMBERED) {
                recent.clear();
            }
            return recent.add(text);
        });
    }

    public static BadUsage unreadable(String name, CsvParseException e) {
        return new BadUsage(e.getMessage() + ": a quote is out of place, or a line is over 1 MB long").at(name);
    }

    Header header() {
        return header;
    }

    List<Key> keys() {
        return keys;
    }

    /** Negative for a column that the file lacks. */
    public int position(String column) {
        return Objects.requireNonNull(positions.get(column), column);
    }

    /** Of those of the columns that the file has. */
    public int[] positions(List<String> columns) {
        return columns.stream().filter(this::has).mapToInt(this::position).toArray();
    }

    private Stream<Cells> lines() {
        try {
            CsvReader<Cells> csv = Lines.csv()
                    .fieldSeparator(header.separator())
                    .trimWhitespacesAroundQuotes(header.separator() != '\t')
                    .build(new Cells.Maker(header.titles().size()), file);
            csv.skipLines(header.line());
            return csv.stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves out what holds no data. Files that are joined end to end repeat their header. */
    private final class RowFilter {
        private boolean afterHeader;

        void take(Cells cells, Consumer<Row> rows) {
            if (!holdsNumber(cells)) {
                if (cells.stream().allMatch(FILLER.asMatchPredicate())) {
                    return;
                }
                if (header.titles().areRepeatedBy(cells)) {
                    afterHeader = true;
                    return;
                }
            }
            if (!leftOut.get(Math.toIntExact(cells.line()))) {
                rows.accept(new Row(Sheet.this, cells, afterHeader));
                afterHeader = false;
            }
        }

        private static boolean startsWithDigit(String text) {
            return !text.isEmpty() && Character.isDigit(text.charAt(0));
        }

        /** This spares nearly every row the slower tests. */
        private boolean holdsNumber(Cells cells) {
            for (int i = 0; i < cells.size() && i < header.titles().size(); i++) {
                if (cells.number(i) != Cells.NOT_PLAIN || startsWithDigit(cells.get(i))) {
                    String title = header.titles().written().get(i);
                    return !startsWithDigit(title) || !title.equals(cells.get(i));
                }
            }
            return false;
        }
    }
}
