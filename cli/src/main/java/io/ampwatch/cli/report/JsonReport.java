package io.ampwatch.cli.report;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.Json;
import java.io.PrintWriter;
import java.util.function.Consumer;

/** The report for programs, one object a line. */
public final class JsonReport {
    private final PrintWriter out;
    private boolean empty = true;

    private JsonReport(PrintWriter out) {
        this.out = out;
    }

    /** {@code alerts} hands each alert to the consumer that it is given. */
    public static void print(Verdict verdict, TableFindings tables, Consumer<Consumer<Alert>> alerts, PrintWriter out) {
        JsonReport report = new JsonReport(out);
        out.print("{\"spaces\": [");
        verdict.spaces().forEach(space -> report.item(space.status()));
        report.next("],\n\"tables\": [");
        tables.all().forEach(table -> report.item(table.getStatus()));
        report.next("],\n\"alerts\": [");
        alerts.accept(report::item);
        report.next("],\n\"sampling\": " + Json.of(tables.advice().orElse(null)) + "}\n");
    }

    private void item(Object record) {
        out.print((empty ? "\n  " : ",\n  ") + Json.of(record));
        empty = false;
    }

    private void next(String text) {
        out.print(empty ? text : "\n" + text);
        empty = true;
    }
}
