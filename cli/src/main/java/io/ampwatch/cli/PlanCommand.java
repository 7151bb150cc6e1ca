package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.PlanReport;
import io.ampwatch.cli.report.Snapshot;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.Plan;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.avro.SpaceState;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "plan",
        description = {
            "Print one SQL script that clears all space-limit alerts together, and its undo. It runs nothing.",
            "It mends the alerts of check, or with --amps, --skew or --soft-limit-percent those of what-if."
        },
        footer = "%nExit status: 0 the script mends all, 1 something is left, 3 bad input or usage.")
final class PlanCommand implements Callable<Integer> {
    private enum Format {
        SQL,
        JSON
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private ChangeOptions changeOptions;

    @Mixin
    private SoftLimitOption softLimit;

    @Option(names = "--format", paramLabel = "FORMAT", defaultValue = "sql", description = "sql (default) or json.")
    private Format format;

    @Mixin
    private ExportOptions exports;

    @Mixin
    private ConfigOption configOption;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Change change = changeOptions.change(softLimit.percent());
        Config config = configOption.read();
        Policy policy = RoleSettings.policy(config, change.softLimitPercent(), ReportOptions.RUNBOOK);
        Snapshot snapshot = exports.spaces(config, policy);
        List<SpaceState> spaces = snapshot.spaceStates().toList();
        WhatIf whatIf = new WhatIf(spaces, snapshot.systemState(), policy);
        Plan plan = change.equals(Change.NONE)
                ? Plan.of(spaces, policy, snapshot.systemState())
                : Plan.of(whatIf.states(change), policy, null);
        PlanReport report = PlanReport.of(plan, whatIf, change);
        PrintWriter out = spec.commandLine().getOut();
        if (format == Format.JSON) {
            report.printJson(out);
        } else {
            report.printSql(out);
        }
        return plan.mendsAll() ? 0 : 1;
    }
}
