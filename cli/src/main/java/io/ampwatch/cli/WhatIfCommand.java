package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.JsonReport;
import io.ampwatch.cli.report.Snapshot;
import io.ampwatch.cli.report.SpaceResults;
import io.ampwatch.cli.report.TableResults;
import io.ampwatch.cli.report.WhatIfReport;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "what-if",
        description = "Show who would run out of room on more AMPs, or under another SKEW or soft limit.",
        footer = ReportOptions.EXIT_STATUS)
final class WhatIfCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ChangeOptions changeOptions;

    @Mixin
    private ReportOptions report;

    @Mixin
    private ExportOptions exports;

    @Mixin
    private ConfigOption configOption;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (report.format() == ReportOptions.Format.SQL) {
            throw new BadUsage("--format sql belongs to check. For a script of remedies, use plan");
        }
        WhatIf.Change change = changeOptions.change(report.softLimitPercent());
        Config config = configOption.read();
        Policy policy = RoleSettings.policy(config, null, ReportOptions.RUNBOOK);
        Snapshot snapshot = exports.spaces(config, policy);
        WhatIf whatIf = new WhatIf(snapshot.spaceStates().toList(), snapshot.systemState(), policy);
        SpaceResults results = SpaceResults.of(whatIf, change);
        PrintWriter out = spec.commandLine().getOut();
        if (report.format() == ReportOptions.Format.JSON) {
            JsonReport.print(results, TableResults.NONE, results.alerts(), List.of(), out);
        } else {
            WhatIfReport.print(results, whatIf, change, report.all(), out);
        }
        return results.exitStatus();
    }
}
