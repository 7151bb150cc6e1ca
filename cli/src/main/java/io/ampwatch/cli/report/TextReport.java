package io.ampwatch.cli.report;

import io.ampwatch.cli.report.Verdict.Space;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The report for a ticket: a headline, a table with the worst first, then what to do about each alert. */
public final class TextReport {
    private TextReport() {}

    public static void printTimeline(DiskBuffer<Alert> transitions, Predicate<Alert> shown, PrintWriter out) {
        AtomicBoolean any = new AtomicBoolean();
        transitions.forEach(alert -> {
            if (shown.test(alert)) {
                out.printf(
                        "%s%s  %-8s  %-16s  %s%n",
                        any.getAndSet(true) ? "" : "What would have fired:\n",
                        Units.time(alert.getAt()),
                        alert.getState() == AlertState.FIRING ? alert.getSeverity() : alert.getState(),
                        alert.getRule(),
                        alert.getSummary());
            }
        });
        out.println(any.get() ? "" : "Nothing would have fired.\n");
    }

    public static void print(Verdict verdict, boolean all, PrintWriter out) {
        SpaceStatus latest = latest(verdict);
        out.println("Space on " + latest.getSystem() + " at " + Units.time(latest.getSampledAt()) + " (AMPs: "
                + latest.getAmps() + ", global soft limit: " + latest.getSoftLimitPercent() + "%)");
        List<Space> shown = verdict.shown(all);
        printBody(verdict, table(shown, latest.getSampledAt()), shown, out);
    }

    static SpaceStatus latest(Verdict verdict) {
        return verdict.spaces().stream()
                .map(Space::status)
                .max(Comparator.comparing(SpaceStatus::getSampledAt))
                .orElseThrow();
    }

    static Table<Space> subjects() {
        return new Table<Space>()
                .text("STATE", Space::state)
                .text("DATABASE", status(SpaceStatus::getDatabase))
                .text("KIND", status(space -> Names.label(space.getKind())));
    }

    static Table<Space> hottestAmp(Table<Space> table) {
        return table.figure("HOT AMP", status(space -> space.getUsedBytes() == 0 ? "-" : "" + space.getHottestAmp()))
                .figure("HOLDS", status(space -> Units.bytes(space.getHottestAmpBytes())))
                .figure("AMP LIMIT", status(space -> Units.bytes(space.getAmpLimitBytes())));
    }

    static String fill(SpaceStatus space) {
        return shown(space.getFill(), Units::percent);
    }

    static String cause(Space space) {
        return space.alert().map(alert -> Names.label(alert.getCause())).orElse("");
    }

    static void printBody(Verdict verdict, Table<Space> table, List<Space> shown, PrintWriter out) {
        out.println(verdict.tally());
        out.println();
        table.print(shown, out);
        if (shown.size() < verdict.spaces().size()) {
            out.println("... and " + (verdict.spaces().size() - shown.size())
                    + " more without an alert; --all lists them.");
        }
        out.println();
        out.println("FILL: share of the nearer hard limit, the hottest AMP's or the total's. Writes fail from 100%.");
        verdict.alerts().forEach(alert -> printAlert(alert, out));
    }

    static void printAlert(Alert alert, PrintWriter out) {
        out.println();
        out.println(alert.getSeverity() + " " + alert.getSummary());
        out.print(("-- Reasons: " + String.join(", ", alert.getReasons()) + ". See " + alert.getRunbook() + "\n"
                        + alert.getRemedy())
                .indent(4));
    }

    private static Table<Space> table(List<Space> spaces, Instant latest) {
        Table<Space> table = subjects().figure("FILL", status(TextReport::fill));
        if (spaces.stream().anyMatch(space -> space.status().getForecast() != null)) {
            table.figure("FULL IN", status(TextReport::timeLeft));
        }
        hottestAmp(table)
                .figure("TOTAL", status(space -> Units.bytes(space.getUsedBytes())))
                .figure("LIMIT", status(space -> Units.bytes(space.getLimitBytes())))
                .figure("SKEW FACTOR", status(space -> shown(space.getSkewFactor(), factor -> "" + factor.intValue())))
                .text("CAUSE", TextReport::cause);
        if (spaces.stream().anyMatch(space -> space.status().getSampledAt().isBefore(latest))) {
            table.text("SAMPLED", status(space -> Units.time(space.getSampledAt())));
        }
        return table;
    }

    private static String timeLeft(SpaceStatus space) {
        Forecast forecast = space.getForecast();
        return forecast == null ? "-" : Units.duration(Duration.between(space.getSampledAt(), forecast.getFullAt()));
    }

    private static Function<Space, String> status(Function<SpaceStatus, String> cell) {
        return space -> cell.apply(space.status());
    }

    static <T> String shown(@Nullable T figure, Function<T, String> format) {
        return figure == null ? "-" : format.apply(figure);
    }
}
