package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.cli.service.BrokerLogon;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.cli.service.Requests;
import io.ampwatch.collector.exports.FileAges;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = {
            "Send exported rows to the running service. If a row is bad, nothing is sent.",
            "Three imports of fresh data at even intervals make a live feed, which pages when it stops."
        })
final class ImportCommand implements Callable<Integer> {
    private static final Duration LONGEST_INTERVAL = Duration.ofDays(366);

    @Spec
    private CommandSpec spec;

    @Mixin
    private ExportOptions exports;

    @Option(
            names = "--every",
            paramLabel = "DURATION",
            description = "How often imports come, such as 5m or 1d. The feed is live from this one on.")
    private @Nullable String every;

    @Option(names = "--once", description = "Expect no further import. This ends a live feed of imports.")
    private boolean once;

    @Mixin
    private ConfigOption configOption;

    @Override
    public Integer call() throws Exception {
        Integer intervalSeconds = intervalSeconds();
        Config config = configOption.read();
        TeradataSystem system = exports.system(config);
        PrintWriter out = spec.commandLine().getOut();
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            ImportBatch batch = lifetime.open(() -> new ImportBatch(scratch));
            FileAges ages = exports.read(system, Instant.now(), scratch, batch);
            Requests requests = lifetime.open(
                    () -> new Requests(BrokerLogon.forCommand(config).wire(), system.name()));
            batch.send(system.name(), intervalSeconds, ages, requests);
            Optional<Requests.Answers> answers = requests.await();
            reportSent(batch, system.name(), out);
            if (batch.isFiltered()) {
                out.println("The export lacks the standard databases, so it is not taken for the whole system.");
            }
            answers.ifPresentOrElse(
                    answer -> report(answer, batch, out),
                    () -> out.println("Kafka has them, but the service has not judged them all within "
                            + Requests.RECEIPT_TIMEOUT.toSeconds() + " s. It is behind, or not running."));
        }
        return 0;
    }

    private @Nullable Integer intervalSeconds() {
        if (every == null) {
            return once ? 0 : null;
        }
        if (once) {
            throw new BadUsage("give either --every or --once");
        }
        Duration interval = Units.parseDuration("every", every);
        if (interval.isZero() || interval.compareTo(LONGEST_INTERVAL) > 0) {
            throw new BadSetting("every", "must be from 1s to " + LONGEST_INTERVAL.toDays() + "d");
        }
        return (int) interval.toSeconds();
    }

    private static void reportSent(ImportBatch batch, String system, PrintWriter out) {
        String sent = counts(List.of(
                Map.entry("sample", batch.samples()),
                Map.entry("table reading", batch.tableReadings()),
                Map.entry("total", batch.totals()),
                Map.entry("abort", batch.aborts())));
        out.println(
                sent.isEmpty()
                        ? "The query log shows no abort for want of space."
                        : "Sent " + sent + " of system " + system + ".");
        if (batch.totals() > 0) {
            out.println("Totals per database go only to the history. They raise no alert, and are no sign of life.");
        }
        if (batch.aborts() > 0) {
            out.println("Aborts go to the history. Only those of the last two hours can raise an alert.");
        }
    }

    private void report(Requests.Answers answers, ImportBatch batch, PrintWriter out) {
        // Another producer's readings may have been ignored meanwhile.
        long samples = Math.min(answers.spaces().getIgnored(), batch.samples());
        long tables = Math.min(answers.tables().getIgnored(), batch.tableReadings());
        if (samples + tables > 0) {
            out.println(counts(List.of(Map.entry("sample", samples), Map.entry("table reading", tables)))
                    + (samples + tables == 1 ? " was" : " were")
                    + " too old to be judged: the service already has that time or a later one."
                    + (samples > 0 ? " Old samples still go to the history." : ""));
        } else if (batch.samples() + batch.tableReadings() > 0) {
            out.println(batch.totals() + batch.aborts() == 0 ? "All were judged." : "The rest were all judged.");
        }
        if (answers.spaces().getStale() || answers.tables().getStale()) {
            out.println("A file without a CollectedAt column has not been written since it was last imported,"
                    + " so it is no sign of life. Check the job that exports it.");
        }
        Map<String, Integer> live = new LinkedHashMap<>(answers.spaces().getIntervalSeconds());
        live.putAll(new TreeMap<>(answers.tables().getIntervalSeconds()));
        live.forEach((feed, seconds) -> out.println("The " + feed + " feed is live: an import is due every "
                + Units.interval(seconds) + ", and an alert follows if they stop."));
        if (once && live.isEmpty()) {
            out.println("No further import is expected.");
        } else if (every != null && live.isEmpty()) {
            out.println(
                    "--every had no effect: a collector feeds this system, or the files hold no spaces, sizes or statistics.");
        }
    }

    private static String counts(List<Map.Entry<String, Long>> kinds) {
        return kinds.stream()
                .filter(kind -> kind.getValue() > 0)
                .map(kind -> Units.count(kind.getValue(), kind.getKey()))
                .collect(Collectors.joining(" and "));
    }
}
