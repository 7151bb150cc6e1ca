package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.ampwatch.collector.Events;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.SpaceSample;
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
    private static final List<String> COLUMNS = Stream.of(Cells.COLUMNS, SpaceView.COLUMNS, TableView.COLUMNS)
            .flatMap(List::stream)
            .distinct()
            .toList();

    private static final Path STANDARD_INPUT = Path.of("-");

    private final DoubleConsumer progress;
    private double done;

    private Exports(DoubleConsumer progress) {
        this.progress = progress;
    }

    /**
     * Throws a {@link Refusal} at the first fault, possibly after some events were handed over.
     *
     * @param scratch a folder for temporary files, which the caller deletes
     * @param progress hears the share of the work that is done: one half for reading, one for handing over
     */
    public static void read(List<Path> files, Origin origin, Path scratch, DoubleConsumer progress, Events events)
            throws IOException {
        Exports exports = new Exports(progress);
        List<Sheet> sheets = new ArrayList<>();
        long bytes = 0;
        for (Path file : files) {
            for (Path source : delimited(file, scratch)) {
                sheets.add(new Sheet(name(file), source, COLUMNS));
                bytes += Files.size(source);
            }
        }
        List<String> names = files.stream().map(Exports::name).toList();
        try (DiskSort<FileReading> spaces =
                        new DiskSort<>(new ReadingCodec(origin.system(), names), FileReading.BY_SAMPLE, scratch);
                DiskSort<TableRow> tables = new DiskSort<>(new TableRow.Codec(names), TableRow.BY_TABLE, scratch)) {
            for (Sheet sheet : sheets) {
                exports.read(sheet, origin, 0.5 / bytes, spaces::add, tables::add);
            }
            if (spaces.size() + tables.size() == 0) {
                throw new Refusal("there are only total rows (TableName All), and no limits").at(names.get(0));
            }
            double perRow = (1 - exports.done) / (spaces.size() + tables.size());
            TableRounds rounds =
                    new TableRounds(origin.system(), tables.sorted(), () -> exports.advance(perRow), events);
            Samples.group(spaces.sorted(), () -> exports.advance(perRow), event -> {
                if (event.getEvent() instanceof SpaceSample sample) {
                    rounds.handOverBefore(sample.getSampledAt());
                }
                events.space(event);
            });
            rounds.handOverBefore(Instant.MAX);
        }
    }

    private void read(
            Sheet sheet, Origin origin, double perByte, Consumer<FileReading> spaces, Consumer<TableRow> tables) {
        Optional<SpaceView> spaceView =
                SpaceView.isIn(sheet) ? Optional.of(new SpaceView(sheet, origin)) : Optional.empty();
        Optional<TableView> tableView = spaceView.isEmpty() || (sheet.has(TableView.TABLE) && TableView.isIn(sheet))
                ? Optional.of(new TableView(sheet, origin))
                : Optional.empty();
        try (Stream<Sheet.Row> rows = sheet.rows()) {
            Iterator<Sheet.Row> each = rows.iterator();
            if (!each.hasNext()) {
                throw new Refusal("there are no rows under the header, so nothing can be judged").at(sheet.name());
            }
            each.forEachRemaining(row -> {
                spaceView.ifPresent(view -> view.read(row).forEach(spaces));
                tableView.flatMap(view -> view.read(row)).ifPresent(tables);
                advance(perByte * row.length());
            });
        } catch (CsvParseException e) {
            throw Sheet.unreadable(sheet.name(), e);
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

    private static List<Path> delimited(Path file, Path scratch) throws IOException {
        try {
            return BteqReport.delimited(name(file), rereadable(file, scratch), scratch, COLUMNS);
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
            throw new Refusal(Files.exists(file) ? "this is not a readable file" : "there is no such file")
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
