package io.ampwatch.cli.service;

import static java.util.Objects.requireNonNull;

import io.ampwatch.cli.cluster.KafkaAdmin;
import io.ampwatch.cli.cluster.TopicSetup;
import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.KafkaSettings;
import io.ampwatch.collector.teradata.doctor.CheckResult;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.schemas.text.Units;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.Registry;
import io.ampwatch.transport.registry.RegistryOutage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Tries what the service itself needs. It creates and registers nothing. */
public record ServiceDoctor(Config config, Consumer<CheckResult> out) {
    public void examine() throws InterruptedException {
        out.accept(dataDir());
        out.accept(kafka());
        if (config.kafka().schemaRegistryUrl() != null) {
            out.accept(registry());
        }
    }

    private CheckResult dataDir() {
        Path folder = Path.of(config.dataDir()).toAbsolutePath().normalize();
        Path existing = Stream.iterate(folder, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        return Files.isDirectory(existing) && Files.isWritable(existing)
                ? CheckResult.ok(
                        "data folder",
                        folder + " can be written; "
                                + Units.bytes(existing.toFile().getUsableSpace()) + " free")
                : CheckResult.fail("data folder", folder + " cannot be written", "Set dataDir to another folder.");
    }

    private CheckResult kafka() throws InterruptedException {
        KafkaSettings kafka = config.kafka();
        if (kafka.embedded() && Ports.isFree(EmbeddedBroker.HOST, kafka.port())) {
            return CheckResult.ok("Kafka", "the embedded broker is not running, and its port is free");
        }
        try (KafkaAdmin admin = new KafkaAdmin(kafka.cluster())) {
            int copies = admin.replicationFactor(kafka.replicationFactor());
            int existing =
                    new TopicSetup(kafka.cluster(), admin).prepare(copies, true).size();
            admin.tryGroups();
            return CheckResult.ok(
                    "Kafka",
                    kafka + " answers; " + existing + " of " + Topic.values().length
                            + " topics exist, and any others may be created, with replication factor " + copies);
        } catch (BadUsage e) {
            return CheckResult.fail(
                    "Kafka",
                    String.valueOf(e.getMessage()),
                    kafka.embedded()
                            ? "Something else has the port: set kafka.embeddedPort."
                            : "Check kafka.bootstrapServers and kafka.properties. 'ampwatch topics' lists the topics and ACLs.");
        }
    }

    private CheckResult registry() {
        try {
            WireFormat wire = config.kafka().wire();
            Registry registry = requireNonNull(wire.registry());
            return wire.subjects().entrySet().stream()
                    .filter(subject -> !registry.accepts(subject.getKey(), subject.getValue()))
                    .findFirst()
                    .map(
                            subject -> CheckResult.fail(
                                    "registry",
                                    "the subject " + subject.getKey() + " lacks AmpWatch's schema, or would refuse it",
                                    "Have the files of 'ampwatch topics --schemas DIR' registered, or choose another kafka.topicPrefix."))
                    .orElse(CheckResult.ok("registry", "it answers, and has or would take each schema"));
        } catch (Refusal | RegistryOutage e) {
            return CheckResult.fail(
                    "registry",
                    String.valueOf(e.getMessage()),
                    "Check kafka.schemaRegistryUrl and kafka.schemaRegistry.");
        }
    }
}
