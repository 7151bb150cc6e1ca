package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.report.AbortsAndTotals;
import io.ampwatch.cli.report.AbortsReport;
import io.ampwatch.cli.report.DiskBuffer;
import io.ampwatch.cli.report.JsonReport;
import io.ampwatch.cli.report.Rejudging;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.cli.report.ServiceNotes;
import io.ampwatch.cli.report.Snapshot;
import io.ampwatch.cli.report.SpaceResults;
import io.ampwatch.cli.report.TableResults;
import io.ampwatch.cli.report.TextReport;
import io.ampwatch.cli.report.Verdicts;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.collector.Events;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.tables.CollectScript;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Units;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = {
            "Judge exported rows, or replay a history of them, and print a report. Needs no Kafka.",
            "With no FILE, report on the latest figures of the running service."
        },
        footer = ReportOptions.EXIT_STATUS)
final class CheckCommand implements Callable<Integer> {
    private final AbortsAndTotals beside = new AbortsAndTotals();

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

    @Option(
            names = "--max-scan",
            paramLabel = "SIZE",
            description =
                    "The most that the tables of that script may hold together, such as 500GB or 2TB. Default: no limit.")
    private @Nullable String maxScan;

    @Override
    public Integer call() throws Exception {
        CollectScript.Budget budget = budget();
        Config config = configOption.read();
        Policy policy = RoleSettings.policy(config, report.softLimitPercent(), ReportOptions.RUNBOOK);
        return exports.asksService() ? checkService(config, policy, budget) : checkFiles(config, policy, budget);
    }

    private CollectScript.Budget budget() {
        ReportOptions.within("--max-statements", maxStatements, 1, CollectScript.HIGHEST_LIMIT);
        if (maxScan != null && report.format() != ReportOptions.Format.SQL) {
            throw new BadUsage("--max-scan needs --format sql");
        }
        return new CollectScript.Budget(maxStatements, maxScan == null ? null : Units.parseBytes("max-scan", maxScan));
    }

    private int checkFiles(Config config, Policy policy, CollectScript.Budget budget) throws Exception {
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            DiskBuffer<Alert> transitions = lifetime.open(() -> new DiskBuffer<>(AvroSerde.of(Alert.class), scratch));
            Replay replay = Replay.withWarnings(policy, transitions::add);
            Consumer<SpaceEvent> count = beside::take;
            Snapshot snapshot = exports.replay(config, replay, Events.of(count.andThen(replay::space), replay::table));
            checkWhatFilesHold(snapshot);
            if (report.format() == ReportOptions.Format.TEXT
                    && (replay.hasSpaceHistory() || replay.hasTableHistory())) {
                TextReport.printTimeline(
                        transitions,
                        replay.hasTableHistory(),
                        spec.commandLine().getOut());
            }
            Verdicts verdicts = new Verdicts(snapshot, policy);
            int status = print(
                    verdicts,
                    () -> StreamSupport.stream(transitions.spliterator(), false).map(verdicts::lastWording),
                    budget);
            // No sample says whether the trouble is over, so aborts must not pass for a healthy system.
            return beside.aborts() > 0 && !snapshot.hasSpaces() ? Math.max(1, status) : status;
        }
    }

    private void checkWhatFilesHold(Snapshot snapshot) {
        if (beside.totals() > 0 && beside.aborts() == 0 && !hasFigures(snapshot)) {
            throw new BadUsage("no verdict: these files hold only " + beside.aboutTotals()
                    + ". For check, export DBC.DiskSpaceV with a row for each AMP");
        }
        if (beside.aborts() == 0 || report.format() == ReportOptions.Format.SQL) {
            requireFigures(snapshot, "these files hold");
        }
        if (beside.totals() > 0) {
            exports.warn("left out " + beside.aboutTotals() + ".");
        }
        if (beside.aborts() > 0 && !snapshot.hasSpaces()) {
            exports.warn(
                    "add an export of DBC.DiskSpaceV to see why these requests aborted, and what would prevent it.");
        }
    }

    private static boolean hasFigures(Snapshot snapshot) {
        return snapshot.systemTables().isPresent() || snapshot.hasSpaces();
    }

    private int checkService(Config config, Policy policy, CollectScript.Budget budget)
            throws IOException, InterruptedException {
        Snapshot snapshot = exports.askService(config, policy);
        requireFigures(snapshot, "the service has");
        // A soft limit changes no verdict on tables, so that option alone must not have a million judged again.
        Rejudging.tables(snapshot, RoleSettings.policy(config, null, ReportOptions.RUNBOOK), Instant.now());
        Verdicts verdicts = new Verdicts(snapshot, policy);
        // Old figures must not pass for a healthy system.
        return ServiceNotes.feedAlerts(snapshot, policy, Instant.now())
                .mapToInt(alert -> SpaceResults.exitStatus(alert.getSeverity()))
                .reduce(print(verdicts, verdicts::firing, budget), Math::max);
    }

    /** An empty report would pass for a healthy system. */
    private void requireFigures(Snapshot snapshot, String source) {
        if (!hasFigures(snapshot)) {
            throw new BadUsage(source + " no figures of the AMPs or the tables of " + snapshot.system());
        }
        if (report.format() == ReportOptions.Format.SQL
                && snapshot.tableStates().allMatch(table -> table.getStatisticsAt() == null)) {
            throw new BadUsage("--format sql needs an export of DBC.StatsV, and " + source + " no statistics");
        }
    }

    private int print(Verdicts verdicts, Supplier<Stream<Alert>> alerts, CollectScript.Budget budget)
            throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        SpaceResults spaces = verdicts.spaces();
        TableResults tables = verdicts.tables();
        switch (report.format()) {
            case JSON -> JsonReport.print(spaces, tables, alerts.get(), beside.aborted(), out);
            case SQL -> {
                SystemTables system = tables.system().orElseThrow();
                out.print(new CollectScript(tables.statuses().get(), budget)
                        .text(system.getSystem(), system.getSeenAt(), tables.alerts()));
            }
            case TEXT -> {
                AbortsReport.print(beside, report.all(), out);
                TextReport.print(spaces, tables, report.all(), out);
            }
        }
        return spaces.exitStatus();
    }
}
