package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Turns exports of DBC.DiskSpaceV and DBC.AllSpaceV, with their rows in any order, into samples in time order. */
public final class Exports {
    private Exports() {}

    /**
     * Throws a {@link Refusal} at the first fault, possibly after some samples were handed over.
     *
     * @param scratch a folder for temporary files, which the caller deletes
     */
    public static void read(List<Path> files, Origin origin, Path scratch, Consumer<SpaceEvent> samples)
            throws IOException {
        try (DiskSort rows = new DiskSort(origin.system(), scratch)) {
            for (Path file : files) {
                read(new Sheet(file.toString(), rereadable(file, scratch), SpaceView.COLUMNS), origin, rows::add);
            }
            Samples.group(rows.sorted(), samples);
        }
    }

    private static void read(Sheet sheet, Origin origin, Consumer<FileReading> readings) {
        SpaceView view = new SpaceView(sheet, origin);
        try (Stream<Sheet.Row> rows = sheet.rows()) {
            rows.forEach(row -> view.read(row).forEach(readings));
        } catch (CsvParseException e) {
            throw sheet.unreadable(e);
        }
        view.finish();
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
