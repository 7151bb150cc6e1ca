package io.ampwatch.cli.report;

import io.ampwatch.cli.report.SpaceResults.Space;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** The part of the text report that is about spaces: a table with the worst first, then what to do about each alert. */
final class SpacesReport {
    private SpacesReport() {}

    static void print(SpaceResults results, boolean all, PrintWriter out) {
        SpaceStatus latest = results.latest();
        out.println("Space on " + latest.getSystem() + " at " + Units.time(latest.getSampledAt()) + " (AMPs: "
                + latest.getAmps() + ", global soft limit: " + latest.getSoftLimitPercent() + "%)");
        List<Space> shown = results.shown(all);
        printBody(results, table(shown, latest.getSampledAt()), shown, out);
    }

    static TextTable<Space> nameColumns() {
        return new TextTable<Space>()
                .text("STATE", Space::state)
                .text("DATABASE", status(SpaceStatus::getDatabase))
                .text("KIND", status(space -> Names.label(space.getKind())));
    }

    static TextTable<Space> addHottestAmp(TextTable<Space> table) {
        return table.figure("HOT AMP", status(space -> space.getUsedBytes() == 0 ? "-" : "" + space.getHottestAmp()))
                .figure("HOLDS", status(space -> Units.bytes(space.getHottestAmpBytes())))
                .figure("AMP LIMIT", status(space -> Units.bytes(space.getAmpLimitBytes())));
    }

    static String fill(SpaceStatus space) {
        return TextTable.orDash(space.getFill(), Units::percent);
    }

    static String cause(Space space) {
        return space.alert().map(alert -> Names.label(alert.getCause())).orElse("");
    }

    static void printBody(SpaceResults results, TextTable<Space> table, List<Space> shown, PrintWriter out) {
        out.println(results.tally());
        out.println();
        table.print(shown, out);
        if (shown.size() < results.size()) {
            out.println("... and " + (results.size() - shown.size()) + " more without an alert; --all lists them.");
        }
        out.println();
        out.println("FILL: share of the nearer hard limit, the hottest AMP's or the total's. Writes fail from 100%.");
        if (shown.stream().anyMatch(space -> space.peak().isPresent())) {
            out.println(
                    "PEAK: the most that any AMP has held since the peaks were reset, as a share of the AMP limit.");
        }
        results.alerts().forEach(alert -> TextReport.printAlert(alert, out));
    }

    private static TextTable<Space> table(List<Space> spaces, Instant latest) {
        TextTable<Space> table = nameColumns().figure("FILL", status(SpacesReport::fill));
        if (spaces.stream().anyMatch(space -> space.status().getForecast() != null)) {
            table.figure("FULL IN", status(SpacesReport::timeLeft));
        }
        addHottestAmp(table);
        if (spaces.stream()
                .map(Space::status)
                .anyMatch(space -> SpaceLimits.of(space).ampHard().isAlmostReachedBy(space.getHottestAmpBytes()))) {
            table.figure(
                    "LEFT",
                    status(space -> Units.bytes(Math.max(0, space.getAmpLimitBytes() - space.getHottestAmpBytes()))));
        }
        if (spaces.stream().anyMatch(space -> space.peak().isPresent())) {
            table.figure("PEAK", SpacesReport::peak);
        }
        table.figure("TOTAL", status(space -> Units.bytes(space.getUsedBytes())))
                .figure("LIMIT", status(space -> Units.bytes(space.getLimitBytes())))
                .figure(
                        "SKEW FACTOR",
                        status(space -> TextTable.orDash(space.getSkewFactor(), factor -> "" + factor.intValue())))
                .text("CAUSE", SpacesReport::cause);
        if (spaces.stream().anyMatch(space -> space.status().getSampledAt().isBefore(latest))) {
            table.text("SAMPLED", status(space -> Units.time(space.getSampledAt())));
        }
        return table;
    }

    private static String peak(Space space) {
        return space.peak()
                .map(peak ->
                        Units.percent(SpaceLimits.of(space.status()).ampHard().shareOf(peak.bytes())))
                .orElse("-");
    }

    private static String timeLeft(SpaceStatus space) {
        Forecast forecast = space.getForecast();
        return forecast == null ? "-" : Units.duration(Duration.between(space.getSampledAt(), forecast.getFullAt()));
    }

    private static Function<Space, String> status(Function<SpaceStatus, String> cell) {
        return space -> cell.apply(space.status());
    }
}
