package io.ampwatch.cli;

import io.ampwatch.cli.cluster.Changelogs;
import io.ampwatch.cli.cluster.ServiceState;
import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.Rejudging;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.cli.report.ServiceNotes;
import io.ampwatch.cli.report.Snapshot;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.cli.service.RunningService;
import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.Exports;
import io.ampwatch.collector.exports.FileAges;
import io.ampwatch.collector.exports.WholeExportMarker;
import io.ampwatch.collector.exports.values.ExportContext;
import io.ampwatch.collector.exports.values.Times;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.transport.kafka.Cluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The files that a command reads, and what they do not say about themselves. Without any, the service is asked. */
final class ExportOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..*",
            description =
                    "Exports of DBC.DiskSpaceV, AllSpaceV, TableSizeV, StatsV or QryLogV, or of PDCR's tables; - is standard input."
                            + " With none, every command but import asks the running service.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--system",
            paramLabel = "NAME",
            description =
                    "The Teradata system. Needed where several are configured, or known to the service that is asked."
                            + " Default: the only one, else 'default'.")
    private @Nullable String system;

    @Option(
            names = "--as-of",
            paramLabel = "TIME",
            description = "The time of a file without a CollectedAt column. Default: now.")
    private @Nullable String asOf;

    /** True if no file is named, so that the running service is to be asked. */
    boolean asksService() {
        return files.isEmpty();
    }

    /** What the files say, or without any what the running service knows. */
    Snapshot snapshot(Config config, Policy policy) throws IOException, InterruptedException {
        return asksService() ? askService(config, policy) : replay(config, new Replay(policy, transition -> {}));
    }

    Snapshot replay(Config config, Replay replay) throws IOException {
        return replay(config, replay, replay);
    }

    /** The events are to reach the replay, and may be looked at or filtered on the way. */
    Snapshot replay(Config config, Replay replay, Events events) throws IOException {
        TeradataSystem source = system(config);
        try (Lifetime lifetime = new Lifetime()) {
            read(source, null, lifetime.temporaryFolder(), events);
        }
        replay.finish();
        return replay.snapshot(source.name());
    }

    /** The same for a command that needs the spaces alone, and refuses to do without. */
    Snapshot spaces(Config config, Policy policy) throws IOException, InterruptedException {
        Snapshot snapshot;
        if (asksService()) {
            snapshot = askService(config, policy);
        } else {
            Replay replay = Replay.withoutDays(policy, transition -> {});
            snapshot = replay(config, replay, Events.of(replay::space, table -> {}));
        }
        if (!snapshot.hasSpaces()) {
            throw new BadUsage((asksService()
                            ? "the service knows no space of " + snapshot.system()
                            : "these files hold only tables or totals")
                    + ", and " + command.name() + " needs an export of DBC.DiskSpaceV with each AMP's rows");
        }
        return snapshot;
    }

    /** Standard error gets the age of the figures, so that standard output is the same as for files. */
    Snapshot askService(Config config, Policy policy) throws IOException, InterruptedException {
        if (asOf != null) {
            throw new BadUsage("--as-of dates a FILE, and none is named. The service is asked for its latest figures");
        }
        Cluster cluster = RunningService.reach(
                        config, "To read an export instead, name its FILE, or - for standard input.")
                .cluster();
        Snapshot snapshot = new ServiceState(new Changelogs(cluster)).snapshot(system);
        Instant now = Instant.now();
        ServiceNotes.of(snapshot, RoleSettings.policy(config, null, ReportOptions.RUNBOOK), now)
                .forEach(this::warn);
        Rejudging.spaces(snapshot, policy, now);
        return snapshot;
    }

    TeradataSystem system(Config config) {
        List<String> configured =
                config.systems().stream().map(TeradataSystem::name).toList();
        String name = system == null ? config.defaultSystem().name() : Contract.checkSystem(system);
        if (configured.size() > 1
                && (system == null || configured.stream().map(Names::fold).noneMatch(Names.fold(name)::equals))) {
            throw new BadSetting(
                    "system",
                    (system == null ? "is missing. It must be" : Quoted.of(name) + " is not")
                            + " one of the configured systems: " + String.join(", ", configured));
        }
        return config.system(name);
    }

    /** The arrival is as in {@link ExportContext}. A file that {@code --as-of} dates has no age. */
    FileAges read(TeradataSystem source, @Nullable Instant arrival, Path scratch, Events events) throws IOException {
        if (files.isEmpty()) {
            throw new BadUsage("name a FILE to " + command.name() + ", or - for standard input");
        }
        Instant time = asOf == null ? Instant.now().truncatedTo(ChronoUnit.MILLIS) : time(asOf, source, arrival);
        List<String> warnings = new ArrayList<>();
        FileAges ages;
        try (TerminalProgress progress = new TerminalProgress()) {
            ages = Exports.read(
                    files,
                    new ExportContext(source.name(), source.zone(), time, arrival),
                    scratch,
                    progress,
                    new WholeExportMarker(events),
                    warnings::add);
        }
        warnings.forEach(this::warn);
        return asOf == null ? ages : new FileAges();
    }

    void warn(String warning) {
        command.commandLine().getErr().println("ampwatch: " + warning);
    }

    private static Instant time(String text, TeradataSystem source, @Nullable Instant arrival) {
        try {
            Instant time = Times.parse(text, source.zone())
                    .orElseThrow(() -> new BadUsage(Quoted.of(text) + " is not a time like 2026-03-02 18:30:00"));
            return Contract.checkTime(time, Objects.requireNonNullElse(arrival, time));
        } catch (Refusal e) {
            throw e.at("--as-of");
        }
    }
}
