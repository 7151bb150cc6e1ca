package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.ampwatch.collector.exports.bteq.BteqReport;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Opens a file, a pipe or standard input as sheets: one for a delimited file, and one or more for a BTEQ report. */
final class ExportFiles {
    private static final Path STANDARD_INPUT = Path.of("-");

    private ExportFiles() {}

    static String name(Path file) {
        return file.equals(STANDARD_INPUT) ? "standard input" : file.toString();
    }

    static List<Sheet> sheets(Path file, Path scratch, Consumer<String> warnings) throws IOException {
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

    /** What comes through a pipe is written now. */
    static Instant writtenAt(Path file) throws IOException {
        Instant time = !file.equals(STANDARD_INPUT) && Files.isRegularFile(file)
                ? Files.getLastModifiedTime(file).toInstant()
                : Instant.now();
        return time.truncatedTo(ChronoUnit.MILLIS);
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
