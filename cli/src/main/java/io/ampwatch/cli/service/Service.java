package io.ampwatch.cli.service;

import io.ampwatch.cli.cluster.EmbeddedRetention;
import io.ampwatch.cli.cluster.HistorySender;
import io.ampwatch.cli.cluster.KafkaAdmin;
import io.ampwatch.cli.cluster.KafkaPing;
import io.ampwatch.cli.cluster.PowerCuts;
import io.ampwatch.cli.cluster.TelemetrySender;
import io.ampwatch.cli.cluster.TopicSetup;
import io.ampwatch.cli.config.Config;
import io.ampwatch.cli.config.KafkaSettings;
import io.ampwatch.cli.config.RoleSettings;
import io.ampwatch.collector.simulator.DemoSite;
import io.ampwatch.collector.simulator.SimulatedCollector;
import io.ampwatch.collector.teradata.jdbc.Logon;
import io.ampwatch.collector.teradata.polling.Collector;
import io.ampwatch.console.Console;
import io.ampwatch.console.Guard;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.sink.AlertSink;
import io.ampwatch.sink.SinkCommands;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.streams.Applications;
import io.ampwatch.streams.StreamsSettings;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.LeaderLease;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.specific.SpecificRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the parts of a running AmpWatch, in the order that they need each other, and watches them. */
public final class Service {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);

    /** Time for a cluster to get over the loss of a broker. */
    private static final Duration KAFKA_START_TIMEOUT = Duration.ofSeconds(30);

    public enum Role {
        COLLECTOR,
        STREAMS,
        SINK,
        CONSOLE
    }

    private final Health health;
    private final DataDir data;
    private final Lifetime lifetime;
    private final WireFormat wire;
    private final PrometheusMeterRegistry meters = ServiceMeters.registry();
    private String consoleLine = "";

    /** The parts stop when the lifetime ends. */
    public Service(Config config, Set<Role> roles, Lifetime lifetime) throws Exception {
        this.lifetime = lifetime;

        data = lifetime.open(() -> new DataDir(Path.of(config.dataDir())));
        Ports.requireFree(config.http().host(), config.http().port(), "http.port");
        if (config.kafka().embedded()) {
            Ports.requireFree(EmbeddedBroker.HOST, config.kafka().port(), "kafka.embeddedPort");
        }
        Optional<String> password = Password.readOrMake(config);
        KafkaSettings kafka = BrokerLogon.forClients(config.kafka(), password);
        wire = kafka.wire();
        List<Logon> logons = roles.contains(Role.COLLECTOR)
                ? config.sources().stream().map(Logon::new).toList()
                : List.of();
        LibraryLog.open(data.libraryLog());
        health = new Health(lifetime, data.libraryLog(), meters);
        lifetime.open(() -> ClockWatch.start(health::fail));
        Optional<Console> console = roles.contains(Role.CONSOLE) ? Optional.of(console(config)) : Optional.empty();
        serve(config, password, console);
        if (config.kafka().embedded()) {
            Map<String, String> logon = password.map(BrokerLogon::forBroker).orElse(Map.of());
            lifetime.open(() -> new EmbeddedBroker(data.broker(), kafka.port(), logon));
        }
        Cluster cluster = wire.cluster();
        KafkaAdmin admin = lifetime.open(() -> new KafkaAdmin(cluster, KAFKA_START_TIMEOUT));
        TopicSetup.Result topics = prepareTopics(kafka, admin);
        prepareSchemas(wire);
        health.add("Kafka", lifetime.open(() -> new KafkaPing(cluster))::answers);
        String instance = data.instanceId();
        if (roles.contains(Role.STREAMS)) {
            StreamsSettings settings = new StreamsSettings(
                    wire,
                    topics.partitions(),
                    topics.replicationFactor(),
                    instance,
                    data.state(admin.clusterId()),
                    RoleSettings.policy(config, null, RoleSettings.links(config).runbook()),
                    config.metrics().maxTables(),
                    config.history());
            health.add("streams", lifetime.open(() -> new Applications(settings, meters, health::fail))::isReady);
        }
        if (roles.contains(Role.SINK)) {
            AlertSink sink =
                    lifetime.open(() -> new AlertSink(wire, instance, RoleSettings.sink(config), meters, health::fail));
            health.add("sink", sink::isReady);
            health.addFaults(sink::faults);
        }
        if (!logons.isEmpty()) {
            collect(logons, instance);
        }
        if (console.isPresent()) {
            lifetime.atEnd(console.get());
            console.get().follow(health::fail);
            health.add("console", console.get()::isReady);
        }
    }

    /** Where it is, and how to get in. Empty on an instance without one. */
    public Optional<String> describeConsole() {
        return Optional.of(consoleLine).filter(line -> !line.isEmpty());
    }

    /** Hands events to the history application, and waits until it has stored them. */
    public void remember(List<SpecificRecord> events) throws InterruptedException {
        try (HistorySender history = new HistorySender(wire.cluster())) {
            long last = history.send(events);
            while (!history.hasStored(last)) {
                watch(Duration.ofMillis(100));
            }
        }
    }

    /** Collects from the demo's warehouse until the service ends. */
    public void simulate(DemoSite site) throws Exception {
        SimulatedCollector collector =
                new SimulatedCollector(site, lifetime.open(() -> new TelemetrySender(wire)), meters);
        while (true) {
            collector.step(Instant.now());
            watch(Duration.ofMillis(500));
        }
    }

    public Path dataDir() {
        return data.root();
    }

    public void awaitReady() throws InterruptedException {
        while (health.isWaiting()) {
            watch(Duration.ofMillis(100));
        }
    }

    /** Waits so long, unless a part fails for good. */
    public void watch(Duration time) throws InterruptedException {
        health.watch(time);
    }

    private TopicSetup.Result prepareTopics(KafkaSettings kafka, KafkaAdmin admin) throws Exception {
        TopicSetup.Result topics = new TopicSetup(kafka, admin).prepare(false);
        topics.log();
        if (kafka.embedded()) {
            lifetime.open(
                    () -> new EmbeddedRetention(kafka, admin, data.broker().toFile()::getUsableSpace, health::fail));
            PowerCuts powerCuts = new PowerCuts(kafka.cluster(), admin);
            powerCuts.flushWhatMatters();
            powerCuts.abortHangingTransactions();
        }
        return topics;
    }

    private void collect(List<Logon> logons, String instance) throws Exception {
        TelemetrySender sender = lifetime.open(() -> new TelemetrySender(wire));
        // The collector keeps running through a rebalance, because its Teradata sessions are worth keeping.
        LeaderLease.Job job = new LeaderLease.Job(
                "collector",
                LeaderLease.OnRebalance.KEEP_RUNNING,
                leased -> new Collector(logons, sender::outlet, leased, meters, health::fail)::close,
                () -> LOG.warn(
                        "Teradata is not polled until Kafka answers again, since another instance may have taken over."));
        lifetime.open(() -> new LeaderLease(wire.cluster(), instance, job, health::fail));
    }

    private Console console(Config config) throws IOException {
        ActiveSilences windows = new ActiveSilences(config.maintenance());
        ConsoleLinks links = RoleSettings.links(config);
        return new Console(
                wire,
                links,
                windows::at,
                new SinkCommands(wire.cluster())::put,
                RoleSettings.policy(config, null, links.runbook()),
                data.consoleState(),
                data.pendingChanges());
    }

    private void serve(Config config, Optional<String> password, Optional<Console> console) throws Exception {
        Config.Http http = config.http();
        Guard guard = new Guard(password.orElse(null), Password.isLoopback(http), RoleSettings.links(config));
        String hint = Password.file(config)
                .map(file -> " (any user name; the password is in " + file + ")")
                .orElse("");
        consoleLine = console.isEmpty() ? "" : http.url() + hint;
        lifetime.open(() -> new WebServer(http, meters, health::problems, guard, console));
    }

    /** The service starts during an outage of the registry, since each part waits for it later. A refusal ends the start. */
    private static void prepareSchemas(WireFormat wire) {
        try {
            wire.prepare();
        } catch (RegistryOutage e) {
            if (e.isRefusal()) {
                throw e;
            }
            LOG.warn("Starting although {}.", e.getMessage());
        }
    }
}
