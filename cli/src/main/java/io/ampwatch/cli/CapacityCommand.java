package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.Snapshot;
import io.ampwatch.cli.report.capacity.CapacityData;
import io.ampwatch.cli.report.capacity.CapacityPage;
import io.ampwatch.cli.report.capacity.CapacityReport;
import io.ampwatch.cli.report.capacity.CapacityText;
import io.ampwatch.rules.capacity.Capacity;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "capacity",
        description = {
            "Show how fast perm grows, when it runs out, and what can be reclaimed.",
            "It reads a history of exports or PDCR's totals. With no FILE it asks the running service."
        },
        footer = "%nExit status: 0 the report was printed, whatever it says; 3 bad input or usage.")
final class CapacityCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON,
        CSV,
        HTML,
        SQL
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private ExportOptions exports;

    @Mixin
    private ConfigOption configOption;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "text",
            description = "text (default), json, csv, html, or sql for the statements that reclaim space.")
    private Format format;

    @Option(names = "--all", description = "List every database and owner in text and html, not just the first.")
    private boolean all;

    @Override
    public Integer call() throws Exception {
        Config config = configOption.read();
        Policy policy = RoleSettings.policy(config, null, ReportOptions.RUNBOOK);
        Snapshot snapshot = exports.snapshot(config, policy);
        Capacity capacity = Capacity.of(
                snapshot.system(),
                snapshot.days(),
                snapshot.spaceStates().map(SpaceState::getStatus).toList(),
                snapshot.systemState(),
                policy,
                snapshot.unreadTables());
        Instant now = capacity.system().at();
        if (now == null) {
            throw new BadUsage("no database's perm is known of system " + snapshot.system()
                    + ": capacity needs CurrentPerm and MaxPerm, from DBC.DiskSpaceV or PDCR's DatabaseSpace_Hst");
        }
        CapacityReport report = new CapacityReport(capacity, now, all);
        PrintWriter out = spec.commandLine().getOut();
        switch (format) {
            case TEXT -> CapacityText.print(report, out);
            case JSON -> CapacityData.printJson(capacity, out);
            case CSV -> CapacityData.printCsv(capacity, out);
            case HTML -> CapacityPage.print(report, snapshot.days(), out);
            case SQL ->
                out.print(
                        capacity.statements().isEmpty()
                                ? "-- Nothing is known to be reclaimable.\n"
                                : capacity.statements());
        }
        return 0;
    }
}
