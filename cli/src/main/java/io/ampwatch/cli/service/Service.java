package io.ampwatch.cli.service;

import io.ampwatch.cli.config.Config;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.sink.AlertSink;
import io.ampwatch.streams.Applications;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.logging.log4j.core.config.Configurator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the parts of a running AmpWatch, in the order that they need each other, and watches them. */
public final class Service {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final Logger DETAILS = LoggerFactory.getLogger("details");

    private static final String START_UP = "start-up";
    private static final Duration REPORT_PAUSE = Duration.ofSeconds(15);

    public enum Role {
        STREAMS,
        SINK
    }

    private final Map<String, BooleanSupplier> readiness = new ConcurrentSkipListMap<>(Map.of(START_UP, () -> false));
    private final BlockingQueue<Throwable> fatal = new LinkedBlockingQueue<>();
    private final DataDir data;
    private List<String> reported = List.of();
    private Instant nextReport = Instant.now().plus(REPORT_PAUSE);

    /** The parts stop when the lifetime ends. */
    public Service(Config config, Set<Role> roles, Lifetime lifetime) throws Exception {
        data = lifetime.open(() -> new DataDir(Path.of(config.dataDir())));
        Ports.requireFree(config.http().host(), config.http().port(), "http.port");
        if (config.kafka().embedded()) {
            Ports.requireFree(EmbeddedBroker.HOST, config.kafka().port(), "kafka.embeddedPort");
        }
        logLibrariesTo(data.libraryLog());
        lifetime.atEnd(() -> {
            if (!readiness.containsKey(START_UP)) {
                LOG.info("Stopped.");
            }
        });
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        lifetime.open(() -> new WebServer(config.http(), meters, this::waitingFor));
        if (config.kafka().embedded()) {
            lifetime.open(() -> new EmbeddedBroker(data.broker(), config.kafka().port()));
        }
        Cluster cluster = config.kafka().cluster();
        Topics topics = lifetime.open(() -> new Topics(cluster));
        Map<Topic, Integer> partitions = topics.prepare();
        readiness.put("Kafka", topics::reachable);
        String instance = data.instanceId();
        if (roles.contains(Role.STREAMS)) {
            Applications.Settings settings = new Applications.Settings(
                    cluster,
                    partitions,
                    instance,
                    data.state(topics.clusterId()),
                    config.policy(null, config.http().url() + "/runbook"),
                    config.metrics().maxTables());
            readiness.put("streams", lifetime.open(() -> new Applications(settings, meters, fatal::add))::isReady);
        }
        if (roles.contains(Role.SINK)) {
            readiness.put(
                    "sink",
                    lifetime.open(() -> new AlertSink(cluster, instance, config.receivers(), fatal::add))::isReady);
        }
        readiness.remove(START_UP);
    }

    public Path dataDir() {
        return data.root();
    }

    public void awaitReady() throws InterruptedException {
        while (!waitingFor().isEmpty()) {
            watch(Duration.ofMillis(100));
        }
    }

    /** Waits so long, unless a part fails for good: a process that lived on without it would be blind. */
    public void watch(Duration time) throws InterruptedException {
        Throwable cause = fatal.poll(time.toMillis(), TimeUnit.MILLISECONDS);
        if (cause != null) {
            DETAILS.error("A part failed for good.", cause);
            throw new Refusal("a part failed for good (" + cause + "); see " + data.libraryLog());
        }
        if (Instant.now().isAfter(nextReport)) {
            report();
        }
    }

    /** Kafka's clients retry in silence, so an outage would not show in the log otherwise. */
    private void report() {
        List<String> waitingFor = waitingFor();
        if (!waitingFor.equals(reported)) {
            LOG.info(
                    "{}.",
                    waitingFor.isEmpty() ? "All parts are working" : "Waiting for " + String.join(", ", waitingFor));
        }
        reported = waitingFor;
        nextReport = Instant.now().plus(REPORT_PAUSE);
    }

    private List<String> waitingFor() {
        return readiness.entrySet().stream()
                .filter(part -> !part.getValue().getAsBoolean())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Kafka's warnings stay off the console. The broker halts the process when its disk fails, so say where they are. */
    private static void logLibrariesTo(Path file) {
        System.setProperty("ampwatch.libraryLog", file.toString());
        Configurator.reconfigure();
        Exit.setHaltProcedure((status, message) -> {
            LOG.error("The embedded broker failed. Is the disk full? See {}", file);
            Runtime.getRuntime().halt(Refusal.EXIT_STATUS);
        });
    }
}
