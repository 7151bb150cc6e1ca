package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.ampwatch.schemas.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The line of a file that names its columns, and the separator that it uses. */
record Header(int line, char separator, List<String> columns) {
    private static final int LINES_SEARCHED = 100;
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final Pattern DECORATION = Pattern.compile("[\\h_\"]");

    /** Takes the line that names the most known columns, since a title or the query may stand above it. */
    static Header find(Path file, Collection<String> knownColumns) throws IOException {
        List<String> known = knownColumns.stream().map(Header::plain).toList();
        Header best = null;
        long most = 0;
        for (CsvRecord line : firstLines(file)) {
            for (char separator : SEPARATORS) {
                List<String> columns = Arrays.stream(line.getField(0).split(Pattern.quote("" + separator), -1))
                        .map(Header::plain)
                        .toList();
                long named = known.stream().filter(columns::contains).count();
                if (named > most) {
                    most = named;
                    best = new Header((int) line.getStartingLineNumber(), separator, columns);
                }
            }
        }
        if (best == null) {
            throw new Refusal("no header: expected a line with column names such as Vproc and DatabaseName, "
                    + "separated by commas, semicolons, tabs or bars");
        }
        return best;
    }

    /** The column's position, or -1. */
    int indexOf(String column) {
        int index = columns.indexOf(plain(column));
        if (index != columns.lastIndexOf(plain(column))) {
            throw new Refusal("the header names the column " + column + " twice");
        }
        return index;
    }

    /** Files joined end to end repeat their header. */
    boolean isRepeatedBy(List<String> cells) {
        return cells.size() == columns.size()
                && IntStream.range(0, cells.size())
                        .allMatch(i -> plain(cells.get(i)).equals(columns.get(i)));
    }

    static CsvReader.CsvReaderBuilder csv() {
        return CsvReader.builder()
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(1 << 20);
    }

    static boolean isKnown(String column, Collection<String> knownColumns) {
        return knownColumns.stream().map(Header::plain).anyMatch(plain(column)::equals);
    }

    static boolean isCutOff(String column, Collection<String> knownColumns) {
        return !isKnown(column, knownColumns)
                && knownColumns.stream().anyMatch(known -> plain(known).startsWith(plain(column)));
    }

    private static List<CsvRecord> firstLines(Path file) throws IOException {
        try (CsvReader<CsvRecord> lines = Lines.of(file)) {
            return lines.stream().limit(LINES_SEARCHED).toList();
        }
    }

    private static String plain(String column) {
        return DECORATION.matcher(column).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
