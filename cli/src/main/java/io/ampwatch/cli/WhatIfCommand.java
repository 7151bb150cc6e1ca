package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.JsonReport;
import io.ampwatch.cli.report.SpaceResults;
import io.ampwatch.cli.report.TableResults;
import io.ampwatch.cli.report.WhatIfReport;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.collector.Events;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "what-if",
        description = "Show who would run out of room on more AMPs, or under another SKEW or soft limit.",
        footer = ReportOptions.EXIT_STATUS)
final class WhatIfCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--amps", paramLabel = "N", description = "The number of AMPs, with every limit as it is.")
    private @Nullable Integer amps;

    @Option(names = "--unmoved", description = "Judge with the tables still on the old AMPs. The text shows both.")
    private boolean unmoved;

    @Option(names = "--skew", paramLabel = "N", description = "The SKEW of every space, 0 to 10000.")
    private @Nullable Integer skew;

    @Mixin
    private ReportOptions report;

    @Mixin
    private ExportOptions exports;

    @Mixin
    private ConfigOption configOption;

    @Override
    public Integer call() throws IOException {
        if (report.format() == ReportOptions.Format.SQL) {
            throw new BadUsage("--format sql belongs to check");
        }
        if (unmoved && amps == null) {
            throw new BadUsage("--unmoved needs --amps");
        }
        WhatIf.Change change = new WhatIf.Change(
                ReportOptions.within("--amps", amps, 1, Contract.MAX_AMPS),
                unmoved,
                ReportOptions.within("--skew", skew, 0, Contract.UNLIMITED_SKEW),
                report.softLimitPercent());
        Map<String, WhatIf> spaces = latestOfEachSpace(configOption.read());
        SpaceResults results = SpaceResults.of(spaces.values(), change);
        PrintWriter out = spec.commandLine().getOut();
        if (report.format() == ReportOptions.Format.JSON) {
            JsonReport.print(results, TableResults.NONE, results.alerts(), out);
        } else {
            WhatIfReport.print(results, spaces, change, report.all(), out);
        }
        return results.exitStatus();
    }

    private Map<String, WhatIf> latestOfEachSpace(Config config) throws IOException {
        TeradataSystem system = exports.system(config);
        Policy policy = RoleSettings.policy(config, null, ReportOptions.RUNBOOK);
        Map<String, WhatIf> spaces = new TreeMap<>();
        try (Lifetime lifetime = new Lifetime()) {
            exports.read(
                    system,
                    null,
                    lifetime.temporaryFolder(),
                    Events.of(
                            event -> {
                                if (event.getEvent() instanceof SpaceSample sample) {
                                    spaces.put(
                                            Names.spaceKey(system.name(), sample.getDatabase(), sample.getKind()),
                                            new WhatIf(system.name(), sample, policy));
                                }
                            },
                            table -> {}));
        }
        if (spaces.isEmpty()) {
            throw new BadUsage("these files hold only tables, and what-if needs an export of DBC.DiskSpaceV");
        }
        return spaces;
    }
}
