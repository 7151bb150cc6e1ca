package io.ampwatch.system;

import io.ampwatch.cli.service.EmbeddedBroker;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.transport.kafka.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.Uuid;

/** One of three Apache Kafka brokers on loopback, each a process and a controller too. */
final class Broker extends Victim {
    private static final int COUNT = 3;
    private static final String SETTINGS = """
            node.id=%d
            log.dirs=data
            process.roles=broker,controller
            listeners=PLAINTEXT://%s,CONTROLLER://%s
            controller.listener.names=CONTROLLER
            controller.quorum.voters=%s
            auto.create.topics.enable=false
            offsets.topic.num.partitions=3
            transaction.state.log.num.partitions=3
            group.initial.rebalance.delay.ms=0
            log.cleaner.dedupe.buffer.size=16777216
            log.index.size.max.bytes=1048576
            """;

    final Cluster cluster;
    private final Path folder;

    private Broker(Path folder, Cluster cluster) {
        super(folder.getFileName().toString());
        this.folder = folder;
        this.cluster = cluster;
    }

    static List<Broker> three(Path parent) throws Exception {
        List<String> addresses = new ArrayList<>();
        while (addresses.size() < 2 * COUNT) {
            addresses.add("127.0.0.1:" + Ports.anyFree());
        }
        String voters = IntStream.range(0, COUNT)
                .mapToObj(id -> id + "@" + addresses.get(COUNT + id))
                .collect(Collectors.joining(","));
        String clusterId = Uuid.randomUuid().toString();
        List<Broker> brokers = new ArrayList<>();
        for (int id = 0; id < COUNT; id++) {
            Path folder = Files.createDirectory(parent.resolve("broker-" + id));
            Files.writeString(
                    folder.resolve("settings"),
                    SETTINGS.formatted(id, addresses.get(id), addresses.get(COUNT + id), voters));
            EmbeddedBroker.format(folder.resolve("data"), id, clusterId);
            brokers.add(new Broker(folder, new Cluster(String.join(",", addresses.subList(0, COUNT)))));
        }
        return brokers;
    }

    @Override
    void start() throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        Product.QUICK_START,
                        "-cp",
                        Peers.ROOT + "/cli/target/lib/*",
                        "kafka.Kafka",
                        "settings")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
    }

    @Override
    void reset() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    /** Three copies outlast one fault at a time, so the next must wait for all to be in step. */
    @Override
    void awaitWell() {
        try (Admin admin = Admin.create(cluster.clientProperties())) {
            Product.PATIENTLY
                    .alias(name)
                    .ignoreExceptions()
                    .until(() -> admin.describeCluster().nodes().get().size() == COUNT
                            && admin
                                    .describeTopics(admin.listTopics(new ListTopicsOptions().listInternal(true))
                                            .names()
                                            .get())
                                    .allTopicNames()
                                    .get()
                                    .values()
                                    .stream()
                                    .flatMap(topic -> topic.partitions().stream())
                                    .allMatch(partition -> partition.isr().size() == COUNT));
        }
    }
}
