package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.cli.service.Service;
import io.ampwatch.cli.service.Service.Role;
import io.ampwatch.cli.service.TelemetrySender;
import io.ampwatch.collector.simulator.DemoStory;
import io.ampwatch.schemas.Topic;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Run everything on a simulated warehouse, in a temporary folder.",
        footer = "%nOf a configuration it takes only http and kafka.embeddedPort, so it never pages anyone.")
final class DemoCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(DemoCommand.class);

    /** The story needs hours, and no sample may be from the future. */
    private static final Duration HEAD_START = Duration.ofDays(1);

    @Spec
    private CommandSpec spec;

    @Mixin
    private ConfigOption configOption;

    @Override
    public Integer call() throws Exception {
        Config given = configOption.read();
        PrintWriter out = spec.commandLine().getOut();
        try (Lifetime lifetime = new Lifetime()) {
            out.println("Starting AmpWatch and Kafka on a simulated warehouse. No Teradata is involved.");
            out.flush();
            Config config = given.forDemo(lifetime.temporaryFolder());
            Service service = new Service(config, EnumSet.allOf(Role.class), lifetime);
            TelemetrySender sender =
                    lifetime.open(() -> new TelemetrySender(config.kafka().wire()));
            service.awaitReady();
            out.println("AmpWatch is ready. Ctrl-C stops it.");
            out.println("  Metrics    " + config.http().url() + "/metrics");
            out.println("  Kafka      " + config.kafka().cluster().bootstrapServers() + ", topics "
                    + config.kafka().cluster().name(Topic.ALERTS) + " and "
                    + config.kafka().cluster().name(Topic.STATUS));
            out.println("  Alerts     below, among the simulation's own lines");
            out.println("  Clock      starts a day ago, and runs two minutes a second until it has caught up");
            out.println();
            out.flush();
            DemoStory story = new DemoStory(line -> LOG.info("(simulated) {}", line));
            Instant clock = Instant.now().minus(HEAD_START).truncatedTo(ChronoUnit.MINUTES);
            while (true) {
                if (clock.isBefore(Instant.now())) {
                    story.round(clock, sender);
                    clock = clock.plus(DemoStory.INTERVAL);
                }
                service.watch(Duration.ofMillis(500));
            }
        }
    }
}
