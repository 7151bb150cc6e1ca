package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.DiskBuffer;
import io.ampwatch.cli.report.JsonReport;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.cli.report.SpaceResults;
import io.ampwatch.cli.report.TableResults;
import io.ampwatch.cli.report.TextReport;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.tables.CollectScript;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.StreamSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Judge exported rows, or replay a history of them, and print a report. Needs no Kafka.",
        footer = ReportOptions.EXIT_STATUS)
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ExportOptions exports;

    @Mixin
    private ConfigOption configOption;

    @Mixin
    private ReportOptions report;

    @Option(
            names = "--max-statements",
            paramLabel = "N",
            description = "The most tables in the script of --format sql. Default: ${DEFAULT-VALUE}.")
    private int maxStatements = CollectScript.DEFAULT_LIMIT;

    @Override
    public Integer call() throws Exception {
        ReportOptions.within("--max-statements", maxStatements, 1, 100_000);
        Config config = configOption.read();
        Policy policy = RoleSettings.policy(config, report.softLimitPercent(), ReportOptions.RUNBOOK);
        PrintWriter out = spec.commandLine().getOut();
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            DiskBuffer<Alert> transitions = lifetime.open(() -> new DiskBuffer<>(AvroSerde.of(Alert.class), scratch));
            Replay replay = new Replay(policy, transitions::add);
            exports.read(exports.system(config), null, scratch, replay);
            replay.finish();
            SpaceResults spaces = replay.spaces();
            switch (report.format()) {
                case JSON ->
                    JsonReport.print(
                            spaces,
                            replay.tables(),
                            StreamSupport.stream(transitions.spliterator(), false)
                                    .map(replay::lastWording),
                            out);
                case SQL -> out.print(collectScript(replay));
                case TEXT -> TextReport.print(replay, transitions, report.all(), out);
            }
            return spaces.exitStatus();
        }
    }

    private String collectScript(Replay replay) {
        TableResults tables = replay.tables();
        SystemTables system = tables.system()
                .filter(any -> replay.hasStatistics())
                .orElseThrow(() -> new BadUsage("--format sql needs an export of DBC.StatsV among the files"));
        return new CollectScript(tables.statuses().get(), maxStatements)
                .text(system.getSystem(), system.getSeenAt(), tables.alerts());
    }
}
