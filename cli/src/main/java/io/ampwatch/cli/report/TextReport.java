package io.ampwatch.cli.report;

import io.ampwatch.rules.SpaceWatch;
import io.ampwatch.rules.Units;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The report for a ticket: a headline, a table with the worst first, then what to do about each alert. */
public final class TextReport {
    private static final int QUIET_ROWS = 10;
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private TextReport() {}

    /** The spaces are one system's, worst first, and at least one. */
    public static void print(List<SpaceState> spaces, boolean all, PrintWriter out) {
        SpaceStatus latest = spaces.stream()
                .map(SpaceState::getStatus)
                .max(Comparator.comparing(SpaceStatus::getSampledAt))
                .orElseThrow();
        long quiet = count(spaces, null);
        long hidden = all ? 0 : Math.max(0, quiet - QUIET_ROWS);
        List<SpaceState> shown = spaces.subList(0, (int) (spaces.size() - hidden));

        out.println("Space on " + latest.getSystem() + " at " + TIME.format(latest.getSampledAt()) + " (AMPs: "
                + latest.getAmps() + ", global soft limit: " + latest.getSoftLimitPercent() + "%)");
        out.println(count(spaces, Severity.CRITICAL) + " critical, " + count(spaces, Severity.WARNING) + " warning, "
                + count(spaces, Severity.INFO) + " info, " + quiet + " ok");
        out.println();
        table(shown, latest.getSampledAt()).print(shown, out);
        if (hidden > 0) {
            out.println("... and " + hidden + " more that are ok and no fuller; --all lists them.");
        }
        out.println();
        out.println("FILL: share of the nearer hard limit, the hottest AMP's or the total's. Writes fail from 100%.");
        shown.forEach(space -> explain(space, out));
    }

    private static Table<SpaceState> table(List<SpaceState> spaces, Instant latest) {
        Table<SpaceState> table = new Table<SpaceState>()
                .text(
                        "STATE",
                        space -> Replay.severity(space).map(Severity::name).orElse("ok"))
                .text("DATABASE", status(SpaceStatus::getDatabase))
                .text("KIND", status(space -> Names.label(space.getKind())))
                .figure("FILL", status(space -> shown(space.getFill(), Units::percent)))
                .figure("HOT AMP", status(space -> space.getUsedBytes() == 0 ? "-" : "" + space.getHottestAmp()))
                .figure("HOLDS", status(space -> Units.bytes(space.getHottestAmpBytes())))
                .figure("AMP LIMIT", status(space -> Units.bytes(space.getAmpLimitBytes())))
                .figure("TOTAL", status(space -> Units.bytes(space.getUsedBytes())))
                .figure("LIMIT", status(space -> Units.bytes(space.getLimitBytes())))
                .figure("SKEW FACTOR", status(space -> shown(space.getSkewFactor(), factor -> "" + factor.intValue())))
                .text(
                        "CAUSE",
                        space -> gravest(space)
                                .map(alert -> Names.label(alert.getCause()))
                                .orElse(""));
        if (spaces.stream().anyMatch(space -> space.getStatus().getSampledAt().isBefore(latest))) {
            table.text("SAMPLED", status(space -> TIME.format(space.getSampledAt())));
        }
        return table;
    }

    /** Where a limit alert fires, the skew alert would only repeat its diagnosis. */
    private static void explain(SpaceState space, PrintWriter out) {
        gravest(space).ifPresent(alert -> {
            out.println();
            out.println(alert.getSeverity() + " " + alert.getSummary());
            out.print(("-- Reasons: " + String.join(", ", alert.getReasons()) + "\n" + alert.getRemedy()).indent(4));
        });
    }

    private static Optional<Alert> gravest(SpaceState space) {
        return SpaceWatch.firing(space).stream().max(Comparator.comparing(Alert::getSeverity));
    }

    private static long count(List<SpaceState> spaces, @Nullable Severity severity) {
        return spaces.stream()
                .filter(space -> Replay.severity(space).orElse(null) == severity)
                .count();
    }

    private static Function<SpaceState, String> status(Function<SpaceStatus, String> cell) {
        return space -> cell.apply(space.getStatus());
    }

    private static String shown(@Nullable Double figure, Function<Double, String> format) {
        return figure == null ? "-" : format.apply(figure);
    }
}
