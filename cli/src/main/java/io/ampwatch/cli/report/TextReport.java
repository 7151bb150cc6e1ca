package io.ampwatch.cli.report;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;

/** The text of {@code check}, fit for a ticket: the timeline of a history, then the spaces, then the tables. */
public final class TextReport {
    private TextReport() {}

    public static void print(SpaceResults spaces, TableResults tables, boolean all, PrintWriter out) {
        if (spaces.size() > 0) {
            SpacesReport.print(spaces, all, out);
        }
        tables.system().ifPresent(system -> {
            out.print(spaces.size() == 0 ? "" : "\n");
            TablesReport.print(tables, system, all, out);
        });
    }

    static void printAlert(Alert alert, PrintWriter out) {
        out.println();
        out.println(alert.getSeverity() + " " + alert.getSummary());
        out.print(("-- Reasons: " + String.join(", ", alert.getReasons()) + ". See " + alert.getRunbook() + "\n"
                        + alert.getRemedy())
                .indent(4));
    }

    public static void printTimeline(Iterable<Alert> transitions, boolean withTables, PrintWriter out) {
        boolean any = false;
        for (Alert alert : transitions) {
            if (withTables || alert.getTable() == null) {
                out.printf(
                        "%s%s  %-8s  %-16s  %s%n",
                        any ? "" : "What would have fired:\n",
                        Units.time(alert.getAt()),
                        alert.getState() == AlertState.FIRING ? alert.getSeverity() : alert.getState(),
                        alert.getRule(),
                        alert.getSummary());
                any = true;
            }
        }
        out.println(any ? "" : "Nothing would have fired.\n");
    }
}
