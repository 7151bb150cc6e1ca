package io.ampwatch.collector.exports;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.ampwatch.schemas.Refusal;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the results in a BTEQ report as delimited files, one for each kind, with every row on the line that it had.
 * It refuses a result that is not all there.
 */
final class BteqReport {
    private static final Pattern STATUS = Pattern.compile("\\s*\\*\\*\\* +[A-Z].*");
    private static final Pattern FAILURE = Pattern.compile("\\s*\\*\\*\\* +((?:Failure|Error)\\b.*)");
    private static final Pattern ANNOUNCED =
            Pattern.compile("(No|One|\\d{1,18}) rows? found\\.(?: +(One|\\d{1,9}) columns? returned)?");
    private static final Pattern END = Pattern.compile("\\+-{9}\\+.*|\\.[A-Za-z]+\\b.*|\\s*BTEQ -- .*");
    private static final Pattern PAGE = Pattern.compile("\\s*\\d\\d/\\d\\d/\\d\\d .* Page +\\d+\\s*");
    private static final int LINES_SEARCHED = 200;
    private static final long UNKNOWN = -1;

    private final String name;
    private final Path scratch;
    private final Collection<String> knownColumns;
    private final Map<List<String>, Rewritten> files = new LinkedHashMap<>();
    private long announcedAt;
    private long announcedRows = UNKNOWN;
    private long announcedColumns = UNKNOWN;
    private @Nullable Result result;

    private BteqReport(String name, Path scratch, Collection<String> knownColumns) {
        this.name = name;
        this.scratch = scratch;
        this.knownColumns = knownColumns;
    }

    /** The file itself, unless it is such a report. */
    static List<Path> delimited(String name, Path file, Path scratch, Collection<String> knownColumns)
            throws IOException {
        try (CsvReader<CsvRecord> lines = Lines.of(file)) {
            if (lines.stream()
                    .limit(LINES_SEARCHED)
                    .map(line -> line.getField(0))
                    .noneMatch(BteqReport::isTelling)) {
                return List.of(file);
            }
        }
        BteqReport report = new BteqReport(name, scratch, knownColumns);
        try (CsvReader<CsvRecord> lines = Lines.of(file)) {
            report.read(
                    lines.stream().filter(line -> !line.getField(0).isBlank()).iterator());
        } finally {
            for (Rewritten rewritten : report.files.values()) {
                rewritten.out.close();
            }
        }
        if (report.files.isEmpty() && report.announcedAt == 0) {
            return List.of(file);
        }
        if (report.files.isEmpty()) {
            throw new Refusal("this report has no rows under column names such as Vproc and DatabaseName").at(name);
        }
        return report.files.values().stream().map(rewritten -> rewritten.file).toList();
    }

    private static boolean isTelling(String line) {
        return Layout.DASHES.matcher(line).matches()
                || FAILURE.matcher(line).matches()
                || (STATUS.matcher(line).matches() && ANNOUNCED.matcher(line).find());
    }

    private void read(Iterator<CsvRecord> lines) throws IOException {
        CsvRecord line = lines.next();
        while (lines.hasNext()) {
            CsvRecord next = lines.next();
            take(line.getStartingLineNumber(), line.getField(0), next.getField(0));
            line = next;
        }
        take(line.getStartingLineNumber(), line.getField(0), "");
        endResult();
    }

    private void take(long number, String line, String next) throws IOException {
        if (Layout.DASHES.matcher(line).matches() || PAGE.matcher(line).matches()) {
            return;
        }
        boolean underlined = Layout.DASHES.matcher(next).matches();
        if (STATUS.matcher(line).matches()) {
            status(number, line);
        } else if (END.matcher(line).matches()) {
            endResult();
        } else if (result != null && (!underlined || line.equals(result.title))) {
            result.add(number, line);
        } else if (underlined || announcedRows > 0) {
            begin(number, line, underlined ? next : "");
        }
    }

    private void status(long number, String line) {
        Matcher failure = FAILURE.matcher(line);
        if (failure.matches()) {
            throw refusal(number, "BTEQ reports " + Refusal.quote(failure.group(1)) + ", so the export is not whole");
        }
        Matcher announced = ANNOUNCED.matcher(line);
        boolean announces = announced.find();
        if (announces || result != null) {
            endResult();
        }
        if (announces) {
            announcedAt = number;
            announcedRows = count(announced.group(1));
            announcedColumns = announced.group(2) == null ? UNKNOWN : count(announced.group(2));
        }
    }

    private void begin(long number, String title, String dashes) throws IOException {
        if (result != null) {
            endResult();
        }
        Layout layout = new Layout(title, dashes);
        List<String> columns = layout.cells(title);
        boolean wanted = columns.stream()
                        .filter(column -> Header.isKnown(column, knownColumns))
                        .count()
                > 1;
        if (wanted) {
            checkWhole(number, columns);
            if (!files.containsKey(columns)) {
                files.put(columns, new Rewritten(Files.createTempFile(scratch, "report", "")));
                requireNonNull(files.get(columns)).write(number, columns);
            }
        }
        result = new Result(title, layout, columns.size(), wanted ? files.get(columns) : null);
    }

    private void checkWhole(long number, List<String> columns) {
        String last = columns.get(columns.size() - 1);
        if (announcedColumns > columns.size()) {
            throw refusal(
                    number,
                    "the report announces " + announcedColumns + " columns, but shows " + columns.size()
                            + ": export again after .SET WIDTH 1000");
        }
        if (Header.isCutOff(last, knownColumns)) {
            throw refusal(
                    number,
                    "the last column's title, " + Refusal.quote(last)
                            + ", is cut off: export again after .SET WIDTH 1000");
        }
    }

    private void endResult() {
        long rows = result == null ? 0 : result.rows;
        if (announcedRows != UNKNOWN && rows != announcedRows && (result == null || result.out != null)) {
            throw refusal(
                    announcedAt,
                    "the report announces " + announcedRows + " rows, but holds " + rows
                            + ": it was cut, or RETLIMIT is set");
        }
        result = null;
        announcedRows = UNKNOWN;
        announcedColumns = UNKNOWN;
    }

    private Refusal refusal(long line, String problem) {
        return new Refusal(problem).at(new Place(name, line).toString());
    }

    private static long count(String word) {
        return switch (word) {
            case "No" -> 0;
            case "One" -> 1;
            default -> Long.parseLong(word);
        };
    }

    /** The rows under one title. Those of a query that AmpWatch has no use for go nowhere. */
    private final class Result {
        final String title;
        final Layout layout;
        final int columns;
        final @Nullable Rewritten out;
        long rows;

        Result(String title, Layout layout, int columns, @Nullable Rewritten out) {
            this.title = title;
            this.layout = layout;
            this.columns = columns;
            this.out = out;
        }

        void add(long number, String line) throws IOException {
            if (out == null || line.equals(title)) {
                return;
            }
            List<String> cells = layout.cells(line);
            if (cells.size() == columns) {
                rows++;
                out.write(number, cells);
            } else if (rows != announcedRows) {
                throw refusal(
                        number,
                        "the row does not fit the report's " + columns + " columns: " + Refusal.quote(line.strip()));
            }
        }
    }

    private static final class Rewritten {
        final Path file;
        final Writer out;
        long lines;

        Rewritten(Path file) throws IOException {
            this.file = file;
            out = Files.newBufferedWriter(file);
        }

        void write(long number, List<String> cells) throws IOException {
            while (++lines < number) {
                out.write('\n');
            }
            out.write(cells.stream()
                    .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                    .collect(Collectors.joining("\t", "", "\n")));
        }
    }
}
