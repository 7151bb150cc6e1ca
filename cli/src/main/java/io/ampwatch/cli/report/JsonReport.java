package io.ampwatch.cli.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SamplingAdvice;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report for programs. Its lists are iterators, so that a million tables are never in memory at once. */
public record JsonReport(
        Iterator<SpaceStatus> spaces,
        Iterator<TableStatus> tables,
        Iterator<Alert> alerts,
        @Nullable SamplingAdvice sampling,
        List<AbortsAndTotals.Aborted> aborts) {
    public static void print(
            SpaceResults spaces,
            TableResults tables,
            Stream<Alert> alerts,
            List<AbortsAndTotals.Aborted> aborts,
            PrintWriter out)
            throws IOException {
        JsonReport report = new JsonReport(
                spaces.spaces().map(SpaceResults.Space::status).iterator(),
                tables.statuses().get().iterator(),
                alerts.iterator(),
                tables.advice().orElse(null),
                aborts);
        print(report, out);
    }

    /** Prints any object whose fields are mostly lists. */
    public static void print(Object report, PrintWriter out) throws IOException {
        Json.WRITER
                .with(new OneItemPerLine())
                .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .writeValue(out, report);
        out.println();
    }

    /** Gives each item of the report's lists a line of its own, for grep and diff. */
    private static final class OneItemPerLine extends MinimalPrettyPrinter {
        private static final int REPORT = 1;
        private static final int LIST = 2;

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(isIn(REPORT, json) ? ": " : ":");
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
            json.writeRaw(isIn(REPORT, json) ? ",\n" : ",");
        }

        @Override
        public void beforeArrayValues(JsonGenerator json) throws IOException {
            json.writeRaw(isIn(LIST, json) ? "\n  " : "");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
            json.writeRaw(isIn(LIST, json) ? ",\n  " : ",");
        }

        @Override
        public void writeEndArray(JsonGenerator json, int items) throws IOException {
            json.writeRaw(isIn(LIST, json) && items > 0 ? "\n]" : "]");
        }

        private static boolean isIn(int depth, JsonGenerator json) {
            return json.getOutputContext().getNestingDepth() == depth;
        }
    }
}
