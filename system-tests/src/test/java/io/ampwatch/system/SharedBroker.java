package io.ampwatch.system;

import io.ampwatch.cli.service.EmbeddedBroker;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.transport.kafka.Cluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.utils.Utils;

/** One broker for all tests that neither stop nor reconfigure it. It starts on first use, and ends with the JVM. */
final class SharedBroker {
    /** With these, a group replaces a killed member after three seconds instead of ten. */
    static final Map<String, String> BRIEF_SESSIONS =
            Map.of("session.timeout.ms", "3000", "heartbeat.interval.ms", "300");

    static final Map<String, String> ALLOW_BRIEF_SESSIONS = Map.of("group.min.session.timeout.ms", "1000");

    private static final int PORT = start();

    private SharedBroker() {}

    /** The broker under a topic prefix that no other test has. */
    static Cluster cluster(Map<String, String> properties) {
        return new Cluster("127.0.0.1:" + PORT, UUID.randomUUID() + "-", properties);
    }

    private static int start() {
        try {
            int port = Ports.anyFree();
            Path folder = Files.createTempDirectory("broker");
            EmbeddedBroker broker = new EmbeddedBroker(folder.resolve("data"), port, ALLOW_BRIEF_SESSIONS);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                broker.close();
                Utils.closeQuietly(() -> Utils.delete(folder.toFile()), "the broker's folder");
            }));
            return port;
        } catch (Exception e) {
            throw new IllegalStateException("The shared broker did not start", e);
        }
    }
}
