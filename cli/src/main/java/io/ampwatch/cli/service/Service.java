package io.ampwatch.cli.service;

import io.ampwatch.cli.config.Config;
import io.ampwatch.collector.simulator.SimulatedCollector;
import io.ampwatch.collector.teradata.Collector;
import io.ampwatch.collector.teradata.Logon;
import io.ampwatch.console.Console;
import io.ampwatch.console.Guard;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.registry.RegistryOutage;
import io.ampwatch.schemas.registry.Wire;
import io.ampwatch.sink.AlertSink;
import io.ampwatch.sink.Orders;
import io.ampwatch.sink.routing.Mutes;
import io.ampwatch.streams.Applications;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        SINK,
        CONSOLE
    }

    private final Map<String, BooleanSupplier> readiness = new ConcurrentSkipListMap<>(Map.of(START_UP, () -> false));
    private final BlockingQueue<Throwable> fatal = new LinkedBlockingQueue<>();
    private final DataDir data;
    private final Lifetime lifetime;
    private final Wire wire;
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private String consoleLine = "";
    private volatile List<String> reported = List.of();
    private Instant nextReport = Instant.now().plus(REPORT_PAUSE);

    /** The parts stop when the lifetime ends. */
    public Service(Config config, Set<Role> roles, Lifetime lifetime) throws Exception {
        this.lifetime = lifetime;
        data = lifetime.open(() -> new DataDir(Path.of(config.dataDir())));
        Ports.requireFree(config.http().host(), config.http().port(), "http.port");
        if (config.kafka().embedded()) {
            Ports.requireFree(EmbeddedBroker.HOST, config.kafka().port(), "kafka.embeddedPort");
        }
        wire = config.kafka().wire();
        List<Logon> logons = roles.contains(Role.COLLECTOR)
                ? config.sources().stream().map(Logon::new).toList()
                : List.of();
        logLibrariesTo(data.libraryLog());
        lifetime.atEnd(() -> {
            if (!readiness.containsKey(START_UP)) {
                LOG.info("Stopped.");
            }
        });
        Optional<Console> console = roles.contains(Role.CONSOLE) ? Optional.of(console(config)) : Optional.empty();
        serve(config, console);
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
            collect(logons, instance);
        }
        if (console.isPresent()) {
            lifetime.atEnd(console.get());
            console.get().follow(fatal::add);
            readiness.put("console", console.get()::isReady);
        }
        readiness.remove(START_UP);
    }

    /** Where it is, and how to get in. Empty on an instance without one. */
    public Optional<String> describeConsole() {
        return Optional.of(consoleLine).filter(line -> !line.isEmpty());
    }

    /** Collects from the demo's warehouse, whose clock starts so long ago, until the service ends. */
    public void simulate(Duration headStart) throws Exception {
        SimulatedCollector collector = new SimulatedCollector(
                Instant.now().minus(headStart), lifetime.open(() -> new TelemetrySender(wire)), meters);
        while (true) {
            collector.step(Instant.now());
            watch(Duration.ofMillis(500));
        }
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
            throw new Refusal("a part failed for good (" + Topics.cause(cause) + "); see " + data.libraryLog());
        }
        if (Instant.now().isAfter(nextReport)) {
            report();
        }
    }

    private void collect(List<Logon> logons, String instance) throws Exception {
        TelemetrySender sender = lifetime.open(() -> new TelemetrySender(wire));
        lifetime.open(() -> new Election(
                wire.cluster(),
                "collector",
                instance,
                () -> new Collector(logons, sender, meters, fatal::add),
                fatal::add));
    }

    private Console console(Config config) {
        Mutes windows = new Mutes(config.maintenance());
        return new Console(wire, config.links(), windows::at, new Orders(wire.cluster())::put);
    }

    /** A console on any address but loopback gets a password, if it has none. */
    private void serve(Config config, Optional<Console> console) throws Exception {
        Config.Http http = config.http();
        boolean loopback = InetAddress.getByName(http.host()).isLoopbackAddress();
        boolean made = console.isPresent() && !loopback && http.password() == null;
        Guard guard = new Guard(made ? DataDir.random(data.passwordFile()) : http.password(), loopback, config.links());
        consoleLine = console.isEmpty()
                ? ""
                : http.url() + (made ? " (any user name; the password is in " + data.passwordFile() + ")" : "");
        Gauge.builder(
                        "ampwatch.heap.used.bytes",
                        () -> Runtime.getRuntime().totalMemory()
                                - Runtime.getRuntime().freeMemory())
                .description("The Java heap in use.")
                .register(meters);
        Gauge.builder("ampwatch.ready", () -> reported.isEmpty() && !readiness.containsKey(START_UP) ? 1 : 0)
                .description("0 while a part of this instance was last found waiting.")
                .register(meters);
        lifetime.open(() -> new WebServer(http, meters, this::waitingFor, guard, console));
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
        if (!waitingFor.equals(reported) && !lifetime.isEnding()) {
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
