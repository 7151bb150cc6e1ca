package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.cli.service.Service;
import io.ampwatch.cli.service.Service.Role;
import io.ampwatch.transport.kafka.Topic;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.EnumSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = "Run everything on a simulated warehouse, in a temporary folder.",
        footer = "%nOf a configuration it takes only http, metrics and kafka.embeddedPort, so it never pages anyone.")
final class DemoCommand implements Callable<Integer> {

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
            service.awaitReady();
            out.println("AmpWatch is ready. Ctrl-C stops it.");
            service.describeConsole().ifPresent(line -> out.println("  Console    " + line));
            out.println("  Metrics    " + config.http().url() + "/metrics");
            out.println("  Kafka      " + config.kafka().cluster().bootstrapServers() + ", topics "
                    + config.kafka().cluster().name(Topic.ALERTS) + " and "
                    + config.kafka().cluster().name(Topic.SPACE_STATUS));
            out.println("  Alerts     below, among the simulation's own lines");
            out.println("  Clock      starts a day ago, and runs two minutes a second until it has caught up");
            out.println();
            out.flush();
            service.simulate(HEAD_START);
            return 0;
        }
    }
}
