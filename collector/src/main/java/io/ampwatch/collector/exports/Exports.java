package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.ampwatch.collector.Events;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Turns exports of spaces, tables and statistics, with their rows in any order, into rounds in time order. */
public final class Exports {
    private static final Path STANDARD_INPUT = Path.of("-");

    private final Origin origin;
    private final Path scratch;
    private final DoubleConsumer progress;
    private double done;

    private Exports(Origin origin, Path scratch, DoubleConsumer progress) {
        this.origin = origin;
        this.scratch = scratch;
        this.progress = progress;
    }

    /** Reads as the other {@code read} does, and prints the warnings on standard error. */
    public static void read(List<Path> files, Origin origin, Path scratch, DoubleConsumer progress, Events events)
            throws IOException {
        read(files, origin, scratch, progress, events, warning -> System.err.println("ampwatch: " + warning));
    }

    /**
     * Throws a {@link Refusal} at the first fault, possibly after some events were handed over.
     *
     * @param scratch a folder for temporary files, which the caller deletes
     * @param progress hears the share of the work that is done: one half for reading, one for handing over
     * @param warnings hears of each result that is left out of a report
     */
    public static void read(
            List<Path> files,
            Origin origin,
            Path scratch,
            DoubleConsumer progress,
            Events events,
            Consumer<String> warnings)
            throws IOException {
        Exports exports = new Exports(origin, scratch, progress);
        List<Sheet> sheets = new ArrayList<>();
        long bytes = 0;
        for (Path file : files) {
            for (Sheet sheet : sheets(file, scratch, warnings)) {
                sheets.add(sheet);
                bytes += sheet.bytes();
            }
        }
        List<String> names = files.stream().map(Exports::name).toList();
        try (DiskSort<FileReading> spaces =
                        new DiskSort<>(new ReadingCodec(origin.system(), names), FileReading.BY_SAMPLE, scratch);
                DiskSort<TableRow> tables = new DiskSort<>(new TableRow.Codec(names), TableRow.BY_TABLE, scratch)) {
            for (Sheet sheet : sheets) {
                exports.readSheet(sheet, 0.5 / bytes, spaces::add, tables::add);
            }
            if (spaces.size() + tables.size() == 0) {
                throw new BadUsage("there are only total rows (TableName All), and no limits").at(names.get(0));
            }
            double perRow = (1 - exports.done) / (spaces.size() + tables.size());
            TableRounds rounds = new TableRounds(origin, tables.sorted(), () -> exports.advance(perRow), events);
            Samples.group(spaces.sorted(), new Conflicts(origin.timeZone()), () -> exports.advance(perRow), event -> {
                if (event.getEvent() instanceof SpaceSample sample) {
                    rounds.handOverBefore(sample.getSampledAt());
                }
                events.space(event);
            });
            rounds.handOverBefore(Instant.MAX);
        }
    }

    private void readSheet(Sheet sheet, double perByte, Consumer<FileReading> spaces, Consumer<TableRow> tables)
            throws IOException {
        Cells cells = new Cells(sheet, origin, scratch);
        Optional<SpaceView> spaceView =
                SpaceView.isIn(sheet) ? Optional.of(new SpaceView(sheet, origin, cells)) : Optional.empty();
        Optional<TableView> tableView = spaceView.isEmpty() || (sheet.has(Columns.TABLE) && TableView.isIn(sheet))
                ? Optional.of(new TableView(sheet, cells))
                : Optional.empty();
        NamedTotals namedTotals = new NamedTotals(sheet, cells);
        boolean hasRows = false;
        boolean hasTotals = false;
        try (Stream<Sheet.Row> rows = sheet.rows()) {
            for (Iterator<Sheet.Row> each = rows.iterator(); each.hasNext(); ) {
                Sheet.Row row = each.next();
                if (row.isTotal()) {
                    hasTotals = true;
                } else if (!namedTotals.includes(row)) {
                    hasRows = true;
                    spaceView.ifPresent(view -> view.read(row).forEach(spaces));
                    tableView.flatMap(view -> view.read(row)).ifPresent(tables);
                }
                advance(perByte * row.length());
            }
            if (hasTotals) {
                Totals.check(sheet, cells, scratch);
            }
        } catch (CsvParseException e) {
            throw Sheet.unreadable(sheet.name(), e);
        }
        if (!hasRows) {
            throw new BadUsage("there are no rows under the header, so nothing can be judged").at(sheet.name());
        }
        spaceView.ifPresent(SpaceView::finish);
    }

    private void advance(double share) {
        done += share;
        progress.accept(done);
    }

    private static String name(Path file) {
        return file.equals(STANDARD_INPUT) ? "standard input" : file.toString();
    }

    private static List<Sheet> sheets(Path file, Path scratch, Consumer<String> warnings) throws IOException {
        try {
            Path text = rereadable(file, scratch);
            List<Sheet> results = new ArrayList<>();
            for (Path result : BteqReport.delimited(name(file), text, scratch, warnings)) {
                results.add(new Sheet(name(file), result, true));
            }
            return results.isEmpty() ? List.of(new Sheet(name(file), text, false)) : results;
        } catch (CsvParseException e) {
            throw Sheet.unreadable(name(file), e);
        }
    }

    /** A pipe can be read only once, so it is copied. */
    private static Path rereadable(Path file, Path scratch) throws IOException {
        if (file.equals(STANDARD_INPUT)) {
            return copy(System.in, scratch);
        }
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new BadUsage(Files.exists(file) ? "this is not a readable file" : "there is no such file")
                    .at(file.toString());
        }
        if (Files.isRegularFile(file)) {
            return file;
        }
        try (InputStream pipe = Files.newInputStream(file)) {
            return copy(pipe, scratch);
        }
    }

    private static Path copy(InputStream pipe, Path scratch) throws IOException {
        Path copy = Files.createTempDirectory(scratch, "pipe").resolve("copy");
        Files.copy(pipe, copy);
        return copy;
    }
}
