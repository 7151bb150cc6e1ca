package io.ampwatch.cli.service;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A one-node Apache Kafka inside this process, on loopback, with its data in a folder. */
public final class EmbeddedBroker implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private final KafkaRaftServer server;

    public EmbeddedBroker(Path folder, int port) throws Exception {
        this(folder, port, Map.of());
    }

    /** The listener for clients is named PLAINTEXT, whatever protocol the settings map it to. */
    public EmbeddedBroker(Path folder, int port, Map<String, String> settings) throws Exception {
        if (!Files.exists(folder.resolve("meta.properties"))) {
            format(folder, 1, Uuid.randomUuid().toString());
        }
        Properties config = new Properties();
        try (InputStream fixed = Objects.requireNonNull(getClass().getResourceAsStream("/broker.properties"))) {
            config.load(fixed);
        }
        String controller = HOST + ":" + Ports.anyFree();
        config.setProperty("log.dirs", folder.toString());
        config.setProperty("listeners", "PLAINTEXT://" + HOST + ":" + port + ",CONTROLLER://" + controller);
        config.setProperty("controller.quorum.voters", "1@" + controller);
        config.putAll(settings);
        server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
        server.startup();
    }

    @Override
    public void close() {
        server.shutdown();
        server.awaitShutdown();
    }

    public static void format(Path folder, int nodeId, String clusterId) throws Exception {
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(nodeId)
                .setClusterId(clusterId)
                .setControllerListenerName("CONTROLLER")
                .setMetadataLogDirectory(folder.toString())
                .addDirectory(folder.toString())
                .run();
    }
}
