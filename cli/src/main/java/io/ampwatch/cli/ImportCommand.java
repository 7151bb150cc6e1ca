package io.ampwatch.cli;

import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.cli.report.Spool;
import io.ampwatch.cli.service.Lifetime;
import io.ampwatch.cli.service.TelemetrySender;
import io.ampwatch.cli.service.Topics;
import io.ampwatch.collector.Events;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.registry.Wire;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "import", description = "Send exported rows to the running service. If a row is bad, nothing is sent.")
final class ImportCommand implements Callable<Integer> {
    /** With keys and framing, this fits the telemetry topic's retention even if none of it is read meanwhile. */
    private static final int MAX_BYTES = 400_000_000;

    private long samples;
    private long tables;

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
        Wire wire = config.kafka().wire();
        try (Lifetime lifetime = new Lifetime()) {
            Path scratch = lifetime.temporaryFolder();
            Spool<SpecificRecord> outbox = lifetime.open(
                    () -> new Spool<>(new AvroSerde<>(List.of(SpaceEvent.class, TableEvent.class)), scratch));
            exports.read(
                    system,
                    Instant.now(),
                    scratch,
                    Events.of(event -> hold(event, outbox), event -> hold(event, outbox)));
            Topics.requireService(wire.cluster());
            wire.prepare();
            TelemetrySender sender = lifetime.open(() -> new TelemetrySender(wire));
            outbox.forEach(event -> {
                if (event instanceof SpaceEvent space) {
                    sender.space(space);
                } else {
                    sender.table((TableEvent) event);
                }
            });
            sender.flush();
            spec.commandLine()
                    .getOut()
                    .println("Sent " + sent() + " of system " + system.name()
                            + ". The service ignores what is old or repeated.");
        }
        return 0;
    }

    private String sent() {
        return Stream.of(Map.entry("sample", samples), Map.entry("table reading", tables))
                .filter(kind -> kind.getValue() > 0)
                .map(kind -> kind.getValue() + " " + kind.getKey() + (kind.getValue() == 1 ? "" : "s"))
                .collect(Collectors.joining(" and "));
    }

    private void hold(SpecificRecord event, Spool<SpecificRecord> outbox) {
        outbox.add(event);
        samples += event instanceof SpaceEvent space && space.getEvent() instanceof SpaceSample ? 1 : 0;
        tables += event instanceof TableEvent table && table.getEvent() instanceof TableReading ? 1 : 0;
        if (outbox.bytes() > MAX_BYTES) {
            throw new Refusal("these files make over " + MAX_BYTES / 1_000_000
                    + " MB of telemetry: import them in parts, oldest first. Nothing was sent.");
        }
    }
}
