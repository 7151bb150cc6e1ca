package io.ampwatch.cli;

import static java.util.Objects.requireNonNull;

import io.ampwatch.cli.cluster.KafkaAdmin;
import io.ampwatch.cli.cluster.UnmatchedSilences;
import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.report.TextTable;
import io.ampwatch.cli.service.BrokerLogon;
import io.ampwatch.collector.exports.values.Times;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.schemas.text.Units;
import io.ampwatch.sink.SinkCommands;
import io.ampwatch.transport.kafka.SkippedRecords;
import io.ampwatch.transport.registry.RegistryOutage;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "silence",
        description = "Hold alerts back for a while. Resolves still go out.",
        subcommands = SilenceCommand.Add.class)
final class SilenceCommand {
    @Spec
    private CommandSpec spec;

    @Command(name = "list", description = "List the silences that have not ended.")
    void list(@Mixin ConfigOption config) throws IOException, InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        SkippedRecords skipped = new SkippedRecords();
        List<Silence> silences = config.orders().silences(Instant.now(), skipped);
        if (silences.isEmpty()) {
            WholeAnswer.require(skipped);
            out.println("There are no silences.");
            return;
        }
        new TextTable<Silence>()
                .text("ID", Silence::getId)
                .text("FROM", silence -> Units.time(silence.getStartsAt()))
                .text("UNTIL", silence -> Units.time(silence.getEndsAt()))
                .text("MATCHES", silence -> AlertMatcher.words(silence.getMatchers()))
                .text("BY", Silence::getAuthor)
                .text("COMMENT", Silence::getComment)
                .print(silences, out);
        noteUnmatched(silences, config.read(), spec.commandLine());
        WholeAnswer.require(skipped);
    }

    @Command(name = "expire", description = "End a silence now. What still fires under it is sent.")
    void expire(
            @Parameters(paramLabel = "ID", description = "As 'silence list' shows it.") String id,
            @Mixin ConfigOption config)
            throws IOException, InterruptedException {
        SinkCommands orders = config.orders();
        SkippedRecords skipped = new SkippedRecords();
        Silence silence = orders.silences(Instant.now(), skipped).stream()
                .filter(known -> known.getId().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> {
                    WholeAnswer.require(skipped);
                    return new BadUsage("no silence " + Quoted.of(id) + " is in force: see 'ampwatch silence list'");
                });
        orders.put(Silences.ended(silence, Instant.now()));
        spec.commandLine()
                .getOut()
                .println(
                        "Ended silence " + silence.getId() + " for " + AlertMatcher.words(silence.getMatchers()) + ".");
    }

    /** Such a silence is no error, since its database may be yet to come. Neither is a check that fails. */
    private static void noteUnmatched(List<Silence> silences, Config config, CommandLine command)
            throws IOException, InterruptedException {
        command.getOut().flush();
        try {
            for (Silence silence : UnmatchedSilences.among(
                    silences, BrokerLogon.forCommand(config).wire())) {
                command.getErr()
                        .println("ampwatch: silence " + silence.getId()
                                + " matches no system, database or table that the service knows. Check the names.");
            }
        } catch (KafkaException | RegistryOutage e) {
            command.getErr().println("ampwatch: the names could not be checked: " + e.getMessage());
        }
    }

    @Command(
            name = "add",
            description = "Add a silence for the alerts that match every option given. Repeat one for more values.")
    static final class Add implements Callable<Integer> {
        @Spec
        private CommandSpec spec;

        @Option(names = "--system", paramLabel = "NAME", description = "A name, in which * and ? are wild.")
        private @Nullable List<String> systems;

        @Option(names = "--database", paramLabel = "NAME", description = "Likewise; a database or a user.")
        private @Nullable List<String> databases;

        @Option(names = "--table", paramLabel = "NAME", description = "Likewise.")
        private @Nullable List<String> tables;

        @Option(names = "--rule", paramLabel = "NAME", description = "Such as space-limit.")
        private @Nullable List<String> rules;

        @Option(names = "--kind", paramLabel = "KIND", description = "perm, spool or temp.")
        private @Nullable List<SpaceKind> kinds;

        @Option(names = "--severity", paramLabel = "LEVEL", description = "info, warning or critical.")
        private @Nullable List<Severity> severities;

        @Option(names = "--from", paramLabel = "TIME", description = "When it begins. Default: now.")
        private @Nullable String from;

        @Option(names = "--for", paramLabel = "LENGTH", description = "How long it lasts, such as 90m, 2h or 1d.")
        private @Nullable String length;

        @Option(
                names = "--until",
                paramLabel = "TIME",
                description = "Or when it ends. Without a zone, times are in the system's.")
        private @Nullable String until;

        @Option(names = "--comment", paramLabel = "TEXT", required = true, description = "Why, for the others on call.")
        private String comment;

        @Mixin
        private ConfigOption config;

        @Override
        public Integer call() throws IOException, InterruptedException {
            Matchers matchers = AlertMatcher.of(systems, databases, tables, rules, kinds, severities);
            if (matchers.equals(AlertMatcher.of(null, null, null, null, null, null))) {
                throw new BadUsage(
                        "name what to silence, with --database or another matcher; --system '*' is everything");
            }
            if ((length == null) == (until == null)) {
                throw new BadUsage("give the silence an end, with either --for or --until");
            }
            Config settings = config.read();
            ZoneId zone = (matchers.getSystems().size() == 1
                            ? settings.system(matchers.getSystems().get(0))
                            : settings.defaultSystem())
                    .zone();
            Instant now = Instant.now();
            Instant start = from == null ? now : Collections.max(List.of(now, time("from", from, zone)));
            Instant end = until == null
                    ? start.plus(Units.parseDuration("for", requireNonNull(length)))
                    : time("until", until, zone);
            Silence silence = Silences.of(matchers, start, end, System.getProperty("user.name"), comment);
            new SinkCommands(KafkaAdmin.requireService(
                            BrokerLogon.forCommand(settings).cluster()))
                    .put(silence);
            spec.commandLine()
                    .getOut()
                    .println("Added silence " + silence.getId() + " for " + AlertMatcher.words(matchers) + ", from "
                            + Units.time(start) + " until " + Units.time(end) + ".");
            noteUnmatched(List.of(silence), settings, spec.commandLine());
            return 0;
        }

        private static Instant time(String option, String text, ZoneId zone) {
            return Times.parse(text, zone)
                    .orElseThrow(() -> new BadSetting(option, "must be a time like 2026-03-02 18:30"));
        }
    }
}
