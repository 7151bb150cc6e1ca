package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.cli.service.ServiceDoctor;
import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.collector.teradata.doctor.CheckResult;
import io.ampwatch.collector.teradata.doctor.TeradataDoctor;
import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.receivers.TestAlert;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        description =
                "Try the configuration, Kafka, the registry and each Teradata system, and say how to mend what fails.",
        footer = "%nExit status: 0 all is well, 1 a warning, 2 a failure, 3 a bad configuration or usage.")
final class DoctorCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ConfigOption configOption;

    @Option(
            names = "--test-alert",
            description = "Send each receiver a critical test alert, and resolve it. This pages.")
    private boolean testAlert;

    @Option(names = "--skip-tables", description = "Leave out the daily queries about tables, which may take minutes.")
    private boolean skipTables;

    @Option(names = "--sql", description = "Only print every statement that AmpWatch sends, and the GRANT script.")
    private boolean sql;

    private final Map<CheckResult.Outcome, Integer> tally = new EnumMap<>(CheckResult.Outcome.class);

    @Override
    public Integer call() throws IOException, InterruptedException {
        Config config = configOption.read();
        if (sql) {
            printSql(config);
            return 0;
        }
        out().println("Service");
        print(CheckResult.ok("configuration", "valid"));
        new ServiceDoctor(config, this::print).examine();
        if (config.sources().isEmpty()) {
            print(CheckResult.ok("Teradata", "no system is polled, so telemetry must come from files or producers"));
        }
        for (Source source : config.sources()) {
            out().println("\nTeradata " + source.system());
            TeradataDoctor.examine(source, !skipTables, this::print);
        }
        out().println("\nReceivers");
        for (ReceiverSettings receiver : config.receivers()) {
            print(
                    testAlert
                            ? tried(receiver, RoleSettings.links(config))
                            : CheckResult.ok(
                                    receiver.name(), "of type " + receiver.type() + "; --test-alert tries it"));
        }
        int failures = tally.getOrDefault(CheckResult.Outcome.FAIL, 0);
        int warnings = tally.getOrDefault(CheckResult.Outcome.WARN, 0);
        out().println("\nFailures: " + failures + ". Warnings: " + warnings + ".");
        return failures > 0 ? 2 : Math.min(1, warnings);
    }

    private static CheckResult tried(ReceiverSettings receiver, ConsoleLinks links) throws InterruptedException {
        return TestAlert.send(receiver, links)
                .map(why -> CheckResult.fail(
                        receiver.name(),
                        "it did not accept the test alert (" + why + ")",
                        "Check its address and its secret."))
                .orElse(CheckResult.ok(receiver.name(), "it accepted the test alert and its resolve"));
    }

    private void printSql(Config config) {
        TeradataSettings settings = config.defaultSystem().teradata();
        for (Query query : Query.values()) {
            out().println("-- ==== " + query.file() + "\n"
                    + query.text(settings == null ? null : settings.viewsDatabase()));
        }
    }

    private void print(CheckResult result) {
        tally.merge(result.outcome(), 1, Integer::sum);
        String outcome = result.outcome() == CheckResult.Outcome.OK
                ? "ok"
                : result.outcome().name();
        out().printf("  %-4s  %-13s  %s%n", outcome, result.subject(), result.finding());
        if (!result.mend().isEmpty()) {
            out().printf("%23s%s%n", "", result.mend());
        }
        out().flush();
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
