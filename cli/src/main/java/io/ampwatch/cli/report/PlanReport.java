package io.ampwatch.cli.report;

import io.ampwatch.rules.remedies.Plan;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.names.Names;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What {@code plan} prints: a script, and two other ways out for a DBA to weigh against it.
 *
 * @param sql the script, which begins with what it assumes
 */
public record PlanReport(String sql, boolean mendsAll, List<SkewNeed> skewNeeds, List<SoftLimitEffect> softLimits) {
    public static PlanReport of(Plan plan, WhatIf whatIf, Change change) {
        return new PlanReport(
                assumption(whatIf, change) + plan.sql(),
                plan.mendsAll(),
                SkewNeed.all(whatIf, change),
                SoftLimitEffect.all(whatIf, change));
    }

    public void printJson(PrintWriter out) throws IOException {
        out.println(Json.WRITER.writeValueAsString(this));
    }

    /** All but the statements are comments, so that the whole output can be run. */
    public void printSql(PrintWriter out) {
        StringWriter tables = new StringWriter();
        printTables(new PrintWriter(tables));
        out.println(sql);
        out.print(comment(tables.toString()));
    }

    private static String assumption(WhatIf whatIf, Change change) {
        if (change.equals(Change.NONE)) {
            return "";
        }
        String placement =
                whatIf.canStayUnmoved(change) ? "It is for " + WhatIfReport.describe(change.placement()) + ".\n" : "";
        return comment("This plan assumes " + WhatIfReport.describe(change)
                + ", and does not make that change itself.\n" + placement
                + "Each AMP counts with its peak where that is above its current use.\n\n");
    }

    private void printTables(PrintWriter out) {
        out.println("Other ways out. These figures are without the script, and with each AMP at its peak.");
        out.println();
        if (skewNeeds.isEmpty()) {
            out.println("No space needs more SKEW than it has.");
        } else {
            out.println(
                    "The least SKEW, in percent, with each limit as it is. For a space that is too full, none is enough.");
            new TextTable<SkewNeed>()
                    .text("DATABASE", SkewNeed::database)
                    .text("KIND", need -> Names.label(need.kind()))
                    .figure("HAS", need -> Objects.toString(need.skewPercent(), "unknown"))
                    .figure("NOT TO FAIL", need -> Objects.toString(need.notToFail(), "too full"))
                    .figure("FOR NO ALERT", need -> Objects.toString(need.forNoAlert(), "too full"))
                    .print(skewNeeds, out);
        }
        out.println();
        out.println("How many spaces would fail (a critical alert) or be warned of, by global soft limit:");
        new TextTable<SoftLimitEffect>()
                .figure("SOFT LIMIT", effect -> effect.softLimitPercent() + "%")
                .figure("FAIL", effect -> "" + effect.failing())
                .figure("WARNING", effect -> "" + effect.warned())
                .print(softLimits, out);
    }

    private static String comment(String text) {
        return text.lines().map(line -> ("-- " + line).stripTrailing() + "\n").collect(Collectors.joining());
    }
}
