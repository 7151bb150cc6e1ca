package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.cli.report.Spool;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.cli.service.TelemetrySender;
import io.ampwatch.cli.service.Topics;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Send exported rows to the running service. If a row is bad, nothing is sent.")
final class ImportCommand implements Callable<Integer> {
    /** With keys and framing, this fits the telemetry topic's retention even if none of it is read meanwhile. */
    private static final int MAX_BYTES = 400_000_000;

    private long samples;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ExportOptions exports;

    @Mixin
    private ConfigOption configOption;

    @Override
    public Integer call() throws Exception {
        Config config = configOption.read();
        TeradataSystem system = exports.system(config);
        Cluster cluster = config.kafka().cluster();
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            Spool<SpaceEvent> outbox = lifetime.open(() -> new Spool<>(SpaceEvent.class, scratch));
            exports.read(system, Instant.now(), scratch, event -> hold(event, outbox));
            requireService(cluster);
            TelemetrySender sender = lifetime.open(() -> new TelemetrySender(cluster));
            outbox.forEach(sender::send);
            sender.flush();
            spec.commandLine()
                    .getOut()
                    .println("Sent " + samples + (samples == 1 ? " sample" : " samples") + " of system " + system.name()
                            + ". The service ignores any that is no newer than the latest of its space.");
        }
        return 0;
    }

    private void hold(SpaceEvent event, Spool<SpaceEvent> outbox) {
        outbox.add(event);
        samples += event.getEvent() instanceof SpaceSample ? 1 : 0;
        if (outbox.bytes() > MAX_BYTES) {
            throw new Refusal("these files make over " + MAX_BYTES / 1_000_000
                    + " MB of samples: import them in parts, oldest first. Nothing was sent.");
        }
    }

    private static void requireService(Cluster cluster) throws InterruptedException {
        try (Topics topics = new Topics(cluster)) {
            if (!topics.names().contains(cluster.name(Topic.TELEMETRY))) {
                throw new Refusal("the topic " + cluster.name(Topic.TELEMETRY) + " does not exist");
            }
        } catch (Refusal e) {
            throw new Refusal(e.getMessage() + ". Is 'ampwatch run' up, with the same --config? Nothing was sent.");
        }
    }
}
