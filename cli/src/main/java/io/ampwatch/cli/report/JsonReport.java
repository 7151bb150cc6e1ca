package io.ampwatch.cli.report;

import io.ampwatch.schemas.Json;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceState;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The report for programs, one object a line. Transitions wait on disk, so bad input never leaves half a report. */
public final class JsonReport implements Closeable {
    private final Path alertsFile;
    private final Writer alerts;

    public JsonReport(Path scratch) throws IOException {
        alertsFile = scratch.resolve("alerts");
        alerts = Files.newBufferedWriter(alertsFile);
    }

    public void add(Alert transition) {
        try {
            alerts.write(Json.of(transition) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void print(List<SpaceState> spaces, PrintWriter out) throws IOException {
        alerts.flush();
        out.print("{\"spaces\": ");
        array(spaces.stream().map(space -> Json.of(space.getStatus()).toString()), out);
        out.print(",\n\"tables\": [],\n\"alerts\": ");
        try (Stream<String> lines = Files.lines(alertsFile)) {
            array(lines, out);
        }
        out.print("}\n");
    }

    @Override
    public void close() throws IOException {
        alerts.close();
    }

    private static void array(Stream<String> objects, PrintWriter out) {
        out.print('[');
        for (Iterator<String> rest = objects.iterator(); rest.hasNext(); ) {
            out.print("\n  " + rest.next() + (rest.hasNext() ? "," : "\n"));
        }
        out.print(']');
    }
}
