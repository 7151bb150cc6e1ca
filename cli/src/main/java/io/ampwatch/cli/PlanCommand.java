package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.PlanReport;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.collector.Events;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.Plan;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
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
    public Integer call() throws IOException {
        Change change = changeOptions.change(softLimit.percent());
        Config config = configOption.read();
        Policy policy = RoleSettings.policy(config, change.softLimitPercent(), ReportOptions.RUNBOOK);
        WhatIf whatIf = new WhatIf(policy);
        Plan plan;
        if (change.equals(Change.NONE)) {
            Replay replay = new Replay(policy, transition -> {});
            read(config, whatIf, replay::space);
            plan = Plan.of(replay.spaceStates(), policy, replay.systemState());
        } else {
            read(config, whatIf, event -> {});
            plan = Plan.of(whatIf.states(change), policy, null);
        }
        PlanReport report = PlanReport.of(plan, whatIf, change);
        PrintWriter out = spec.commandLine().getOut();
        if (format == Format.JSON) {
            report.printJson(out);
        } else {
            report.printSql(out);
        }
        return plan.mendsAll() ? 0 : 1;
    }

    private void read(Config config, WhatIf whatIf, Consumer<SpaceEvent> also) throws IOException {
        try (Lifetime lifetime = new Lifetime()) {
            Events events = Events.of(also.andThen(whatIf::take), table -> {});
            exports.read(exports.system(config), null, lifetime.temporaryFolder(), events);
        }
        if (whatIf.isEmpty()) {
            throw new BadUsage("these files hold only tables, and plan needs an export of DBC.DiskSpaceV");
        }
    }
}
