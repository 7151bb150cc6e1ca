package io.ampwatch.cli.report;

import io.ampwatch.cli.report.SpaceResults.Space;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.rules.space.WhatIf.Placement;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of {@code what-if}: each space's fill now and under the change, before and after its tables move. */
public final class WhatIfReport {
    private WhatIfReport() {}

    public static void print(SpaceResults results, WhatIf whatIf, Change change, boolean all, PrintWriter out) {
        SpaceStatus latest = results.latest();
        out.println("What if " + latest.getSystem() + " had " + describe(change) + "? From "
                + Units.time(latest.getSampledAt()) + ", with peaks where they are above current use.");
        TextTable<Space> table = SpacesReport.nameColumns().figure("FILL NOW", fill(whatIf, Change.NONE));
        List<Space> shown = results.shown(all);
        if (whatIf.canStayUnmoved(change)) {
            Change unmoved = change.with(Placement.UNMOVED);
            Change moved = change.with(Placement.MOVED);
            SpaceResults before = SpaceResults.of(whatIf, unmoved);
            out.println("Tables unmoved: " + before.tally() + ". Moved: "
                    + SpaceResults.of(whatIf, moved).tally() + ".");
            out.print("The rest is for " + describe(change.placement()) + ": ");
            table.figure("UNMOVED", fill(whatIf, unmoved)).figure("MOVED", fill(whatIf, moved));
            shown = withFailures(results, shown, fired(before));
        } else {
            table.figure("FILL THEN", fill(whatIf, change));
        }
        SpacesReport.printBody(
                results, SpacesReport.addHottestAmp(table).text("CAUSE", SpacesReport::cause), shown, out);
    }

    private static Set<String> fired(SpaceResults results) {
        return results.spaces()
                .filter(space -> space.alert().isPresent())
                .map(space -> Names.spaceKey(space.status()))
                .collect(Collectors.toSet());
    }

    /** Adds the spaces that fail only until their tables have moved, which would else be left out as quiet ones. */
    private static List<Space> withFailures(SpaceResults results, List<Space> shown, Set<String> failing) {
        return Stream.concat(
                        shown.stream(),
                        results.spaces()
                                .skip(shown.size())
                                .filter(space -> failing.contains(Names.spaceKey(space.status()))))
                .toList();
    }

    private static Function<Space, String> fill(WhatIf whatIf, Change change) {
        return space -> SpacesReport.fill(whatIf.status(space.status(), change));
    }

    static String describe(Placement placement) {
        return switch (placement) {
            case WORSE -> "the first day, with tables unmoved and spool on all AMPs";
            case MOVED -> "moved tables";
            case UNMOVED -> "unmoved tables";
        };
    }

    static String describe(Change change) {
        List<String> parts = new ArrayList<>();
        if (change.amps() != null) {
            parts.add(change.amps() + " AMPs");
        }
        if (change.skewPercent() != null) {
            parts.add("SKEW " + change.skewPercent() + " everywhere");
        }
        if (change.softLimitPercent() != null) {
            parts.add("a global soft limit of " + change.softLimitPercent() + "%");
        }
        return parts.isEmpty() ? "its present settings" : String.join(" and ", parts);
    }
}
