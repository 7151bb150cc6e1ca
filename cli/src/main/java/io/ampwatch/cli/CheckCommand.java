package io.ampwatch.cli;

import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.cli.report.JsonReport;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.cli.report.TextReport;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.schemas.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Judge exported rows and print a report. Needs no Kafka.",
        footer = "%nExit status: 0 nothing or only info fires, 1 a warning, 2 a critical, 3 bad input or usage.")
final class CheckCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private ExportOptions exports;

    @Mixin
    private ConfigOption config;

    @Option(
            names = "--soft-limit-percent",
            paramLabel = "N",
            description = "GlobalSpaceSoftLimitPercent of DBS Control. Default: as configured, else 0.")
    private @Nullable Integer softLimitPercent;

    @Option(names = "--format", paramLabel = "text|json", defaultValue = "text", description = "Default: text.")
    private Format format;

    @Option(names = "--all", description = "List every space in the text report, not just the fullest quiet ones.")
    private boolean all;

    @Override
    public Integer call() throws IOException {
        TeradataSystem system = exports.system(config.read());
        int softLimit = Objects.requireNonNullElse(softLimitPercent, system.softLimitPercent());
        if (softLimit < 0 || softLimit > 100) {
            throw new Refusal("--soft-limit-percent must be from 0 to 100");
        }
        PrintWriter out = spec.commandLine().getOut();
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            if (format == Format.TEXT) {
                Replay replay = new Replay(softLimit, transition -> {});
                exports.read(system, null, scratch, replay::take);
                TextReport.print(replay.spaces(), all, out);
                return replay.exitStatus();
            }
            try (JsonReport json = new JsonReport(scratch)) {
                Replay replay = new Replay(softLimit, json::add);
                exports.read(system, null, scratch, replay::take);
                json.print(replay.spaces(), out);
                return replay.exitStatus();
            }
        }
    }
}
