package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.cli.report.JsonReport;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.cli.report.Spool;
import io.ampwatch.cli.report.TextReport;
import io.ampwatch.cli.report.Verdict;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.schemas.avro.Alert;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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

    @Override
    public Integer call() throws Exception {
        Config config = configOption.read();
        TeradataSystem system = exports.system(config);
        int softLimit = Objects.requireNonNullElse(report.softLimitPercent(), system.softLimitPercent());
        PrintWriter out = spec.commandLine().getOut();
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            Spool<Alert> transitions = lifetime.open(() -> new Spool<>(Alert.class, scratch));
            Replay replay = new Replay(config.policy(name -> softLimit, ReportOptions.RUNBOOK), transitions::add);
            exports.read(system, null, scratch, replay::take);
            Verdict verdict = replay.verdict();
            if (report.json()) {
                JsonReport.print(verdict, transitions::forEach, out);
            } else {
                if (replay.rounds() > 1) {
                    TextReport.printTimeline(transitions, out);
                }
                TextReport.print(verdict, report.all(), out);
            }
            return verdict.exitStatus();
        }
    }
}
