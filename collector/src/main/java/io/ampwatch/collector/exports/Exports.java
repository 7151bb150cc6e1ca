package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Turns exports of DBC.DiskSpaceV and DBC.AllSpaceV, with their rows in any order, into rounds in time order. */
public final class Exports {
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
    public static void read(
            List<Path> files, Origin origin, Path scratch, DoubleConsumer progress, Consumer<SpaceEvent> events)
            throws IOException {
        Exports exports = new Exports(progress);
        List<Sheet> sheets = new ArrayList<>();
        long bytes = 0;
        for (Path file : files) {
            Path source = rereadable(file, scratch);
            sheets.add(new Sheet(file.toString(), source, SpaceView.COLUMNS));
            bytes += Files.size(source);
        }
        try (DiskSort rows = new DiskSort(origin.system(), scratch)) {
            for (Sheet sheet : sheets) {
                exports.read(sheet, origin, 0.5 / bytes, rows::add);
            }
            double perRow = (1 - exports.done) / rows.size();
            Samples.group(rows.sorted(), () -> exports.advance(perRow), events);
        }
    }

    private void read(Sheet sheet, Origin origin, double perByte, Consumer<FileReading> readings) {
        SpaceView view = new SpaceView(sheet, origin);
        try (Stream<Sheet.Row> rows = sheet.rows()) {
            rows.forEach(row -> {
                view.read(row).forEach(readings);
                advance(perByte * row.length());
            });
        } catch (CsvParseException e) {
            throw sheet.unreadable(e);
        }
        view.finish();
    }

    private void advance(double share) {
        done += share;
        progress.accept(done);
    }

    /** A pipe can be read only once, so it is copied. */
    private static Path rereadable(Path file, Path scratch) throws IOException {
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new Refusal(Files.exists(file) ? "this is not a readable file" : "there is no such file")
                    .at(file.toString());
        }
        if (Files.isRegularFile(file)) {
            return file;
        }
        Path copy = Files.createTempDirectory(scratch, "pipe").resolve("copy");
        try (InputStream pipe = Files.newInputStream(file)) {
            Files.copy(pipe, copy);
        }
        return copy;
    }
}
