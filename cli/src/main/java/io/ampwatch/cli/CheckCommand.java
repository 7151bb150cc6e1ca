package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.report.CollectScript;
import io.ampwatch.cli.report.DiskBuffer;
import io.ampwatch.cli.report.JsonReport;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.cli.report.TablesReport;
import io.ampwatch.cli.report.TextReport;
import io.ampwatch.cli.report.Verdict;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.AvroSerde;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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
            defaultValue = "100",
            description = "The most tables in the script of --format sql. Default: ${DEFAULT-VALUE}.")
    private int maxStatements;

    @Override
    public Integer call() throws Exception {
        ReportOptions.within("--max-statements", maxStatements, 1, 100_000);
        Config config = configOption.read();
        Policy policy = config.policy(report.softLimitPercent(), ReportOptions.RUNBOOK);
        PrintWriter out = spec.commandLine().getOut();
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            DiskBuffer<Alert> transitions = lifetime.open(() -> new DiskBuffer<>(AvroSerde.of(Alert.class), scratch));
            Replay replay = new Replay(policy, transitions::add);
            exports.read(exports.system(config), null, scratch, replay);
            replay.finish();
            Verdict verdict = replay.verdict();
            switch (report.format()) {
                case JSON ->
                    JsonReport.print(
                            verdict,
                            replay.tables(),
                            each -> transitions.forEach(alert -> each.accept(replay.lastWording(alert))),
                            out);
                case SQL -> CollectScript.print(replay.tables(), maxStatements, out);
                case TEXT -> printText(replay, verdict, transitions, out);
            }
            return verdict.exitStatus();
        }
    }

    private void printText(Replay replay, Verdict verdict, DiskBuffer<Alert> transitions, PrintWriter out) {
        if (replay.hasSpaceHistory() || replay.hasTableHistory()) {
            TextReport.printTimeline(transitions, alert -> alert.getTable() == null || replay.hasTableHistory(), out);
        }
        if (!verdict.spaces().isEmpty()) {
            TextReport.print(verdict, report.all(), out);
        }
        replay.tables().system().ifPresent(system -> {
            out.print(verdict.spaces().isEmpty() ? "" : "\n");
            TablesReport.print(replay.tables(), system, report.all(), out);
        });
    }
}
