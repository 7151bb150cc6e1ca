package io.ampwatch.cli.service;

import io.ampwatch.cli.config.Config;
import io.ampwatch.collector.teradata.Collector;
import io.ampwatch.collector.teradata.Logon;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.registry.RegistryOutage;
import io.ampwatch.schemas.registry.Wire;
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
        COLLECTOR,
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
        Wire wire = config.kafka().wire();
        List<Logon> logons = roles.contains(Role.COLLECTOR)
                ? config.sources().stream().map(Logon::new).toList()
                : List.of();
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
        Cluster cluster = wire.cluster();
        Topics topics = lifetime.open(() -> new Topics(cluster));
        int copies = topics.replicationFactor(config.kafka().replicationFactor());
        Map<Topic, Integer> partitions = topics.prepare(copies, false);
        prepareSchemas(wire);
        readiness.put("Kafka", topics::reachable);
        String instance = data.instanceId();
        if (roles.contains(Role.STREAMS)) {
            Applications.Settings settings = new Applications.Settings(
                    wire,
                    partitions,
                    copies,
                    instance,
                    data.state(topics.clusterId()),
                    config.policy(null, config.links().overview() + "runbook"),
                    config.metrics().maxTables());
            readiness.put("streams", lifetime.open(() -> new Applications(settings, meters, fatal::add))::isReady);
        }
        if (roles.contains(Role.SINK)) {
            readiness.put(
                    "sink",
                    lifetime.open(() -> new AlertSink(wire, instance, config.sink(), meters, fatal::add))::isReady);
        }
        if (!logons.isEmpty()) {
            TelemetrySender sender = lifetime.open(() -> new TelemetrySender(wire));
            lifetime.open(() -> new Election(
                    cluster,
                    "collector",
                    instance,
                    () -> new Collector(logons, sender, meters, fatal::add),
                    fatal::add));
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

    /** An outage is waited out by whatever meets it. */
    private static void prepareSchemas(Wire wire) {
        try {
            wire.prepare();
        } catch (RegistryOutage e) {
            if (e.isRefusal()) {
                throw e;
            }
            LOG.warn("Starting although {}.", e.getMessage());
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
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, cause) -> DETAILS.error("{} has died.", thread.getName(), cause));
        Exit.setHaltProcedure((status, message) -> {
            LOG.error("The embedded broker failed. Is the disk full? See {}", file);
            Runtime.getRuntime().halt(Refusal.EXIT_STATUS);
        });
    }
}
