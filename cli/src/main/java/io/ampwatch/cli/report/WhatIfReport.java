package io.ampwatch.cli.report;

import io.ampwatch.cli.report.Verdict.Space;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of {@code what-if}: each space's fill now and under the change, before and after its tables move. */
public final class WhatIfReport {
    private WhatIfReport() {}

    /** The spaces are by their key. */
    public static void print(Verdict verdict, Map<String, WhatIf> spaces, Change change, boolean all, PrintWriter out) {
        SpaceStatus latest = TextReport.latest(verdict);
        out.println("What if " + latest.getSystem() + " had " + describe(change) + "? From "
                + Units.time(latest.getSampledAt()) + ", with peaks where they are above current use.");
        Table<Space> table = TextReport.subjects().figure("FILL NOW", fill(spaces, Change.NONE));
        Integer amps = change.amps();
        List<Space> shown = verdict.shown(all);
        if (amps != null && spaces.values().stream().allMatch(space -> space.amps() <= amps)) {
            Change unmoved = new Change(amps, true, change.skewPercent(), change.softLimitPercent());
            Change moved = new Change(amps, false, change.skewPercent(), change.softLimitPercent());
            Verdict before = change.unmoved() ? verdict : Verdict.of(spaces.values(), unmoved);
            Verdict after = change.unmoved() ? Verdict.of(spaces.values(), moved) : verdict;
            out.println("Tables unmoved: " + before.tally() + ". Moved: " + after.tally() + ".");
            out.print("The rest is for " + (change.unmoved() ? "unmoved" : "moved") + " tables: ");
            table.figure("UNMOVED", fill(spaces, unmoved)).figure("MOVED", fill(spaces, moved));
            shown = withFailures(verdict, shown, fired(before));
        } else {
            table.figure("FILL THEN", fill(spaces, change));
        }
        TextReport.printBody(verdict, TextReport.hottestAmp(table).text("CAUSE", TextReport::cause), shown, out);
    }

    private static Set<String> fired(Verdict verdict) {
        return verdict.spaces().stream()
                .filter(space -> space.alert().isPresent())
                .map(space -> Names.spaceKey(space.status()))
                .collect(Collectors.toSet());
    }

    /** A space that fails only until its tables move must not be cut from the table as a quiet one. */
    private static List<Space> withFailures(Verdict verdict, List<Space> shown, Set<String> failing) {
        return Stream.concat(
                        shown.stream(),
                        verdict.spaces().stream()
                                .skip(shown.size())
                                .filter(space -> failing.contains(Names.spaceKey(space.status()))))
                .toList();
    }

    private static Function<Space, String> fill(Map<String, WhatIf> spaces, Change change) {
        return space -> TextReport.fill(Objects.requireNonNull(spaces.get(Names.spaceKey(space.status())))
                .under(change)
                .status());
    }

    private static String describe(Change change) {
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
