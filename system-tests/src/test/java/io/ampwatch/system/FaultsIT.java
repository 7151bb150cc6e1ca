package io.ampwatch.system;

import static io.ampwatch.system.Product.PATIENTLY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.testing.MockReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three brokers, two streams instances and two sinks, of each of which one at a time is struck while a workload runs.
 * {@code -Dfaults=N} and {@code -Dseed=N} make another run.
 */
class FaultsIT {
    private static final int FAULTS = Integer.getInteger("faults", 9);
    private static final long SEED = Long.getLong("seed", 1);
    private static final Duration ROUND = Duration.ofMillis(400);

    /** Some faults end before the time-outs of sessions and transactions, 10 seconds, and some after. */
    private static final int LONGEST_MILLIS = 16_000;

    private final List<AutoCloseable> parts = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Workload workload = new Workload(SEED);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @AfterEach
    void stop() throws Exception {
        threads.shutdownNow();
        threads.awaitTermination(1, TimeUnit.MINUTES);
        for (AutoCloseable part : parts) {
            part.close();
        }
    }

    @Test
    void faultsChangeNoTransitionAndEveryFinalStateReachesTheReceiver() throws Exception {
        MockReceiver receiver = new MockReceiver();
        parts.add(receiver);
        List<Broker> brokers = Broker.three(folder);
        start(brokers);
        Cluster cluster = brokers.get(0).cluster;
        String yaml = "kafka: {bootstrapServers: '" + cluster + "'}\n" + receiver.yaml();
        List<Instance> streams = List.of(instance("streams", 1, yaml), instance("streams", 2, yaml));
        List<Instance> sinks = List.of(instance("sink", 1, yaml), instance("sink", 2, yaml));
        start(Stream.concat(streams.stream(), sinks.stream()).toList());

        List<Future<?>> strikes = List.of(
                threads.submit(() -> strike(brokers, 0, () -> {})),
                threads.submit(() -> strike(streams, 1, () -> awaitEachSeriesOnOneInstance(streams))),
                threads.submit(() -> strike(sinks, 2, () -> {})));
        try (KafkaProducer<String, byte[]> producer = Workload.producer(cluster)) {
            while (!areOver(strikes)) {
                workload.play(cluster, producer);
                Thread.sleep(ROUND.toMillis());
            }
        }

        Map<String, List<String>> transitions = compareWithAnUndisturbedRun(cluster, streams);
        PATIENTLY.untilAsserted(() -> assertThat(firing(receiver.webhookAlerts()))
                .isNotEmpty()
                .isEqualTo(
                        firing(Committed.alerts(cluster, Topic.ALERTS).stream().map(Json::of))));
        System.out.printf(
                "Seed %d: %d faults in %d rounds; %d transitions of %d alerts are as if undisturbed; %d messages.%n",
                SEED,
                FAULTS / 3 * 3,
                workload.rounds(),
                transitions.values().stream().mapToInt(List::size).sum(),
                transitions.size(),
                receiver.requests.size());
    }

    /** Fails as soon as one of them has. */
    private static boolean areOver(List<Future<?>> strikes) throws Exception {
        List<Future<?>> over = strikes.stream().filter(Future::isDone).toList();
        for (Future<?> strike : over) {
            strike.get();
        }
        return over.size() == strikes.size();
    }

    private Instance instance(String role, int number, String yaml) throws IOException {
        return new Instance(folder.resolve(role + "-" + number), role, yaml);
    }

    private void start(List<? extends Victim> victims) throws Exception {
        parts.addAll(victims);
        for (Victim victim : victims) {
            victim.start();
        }
        for (Victim victim : victims) {
            victim.awaitWell();
        }
    }

    /** Every three faults are one of each kind. */
    private static Void strike(List<? extends Victim> victims, int track, Runnable afterEach) throws Exception {
        Random random = new Random(new SplittableRandom(SEED * 3 + track).nextLong());
        List<Victim.Fault> kinds = new ArrayList<>(List.of(Victim.Fault.values()));
        for (int i = 0; i < FAULTS / 3; i++) {
            if (i % kinds.size() == 0) {
                Collections.shuffle(kinds, random);
            }
            Thread.sleep(random.nextInt(1000, 5000));
            Victim victim = victims.get(random.nextInt(victims.size()));
            Duration length = Duration.ofMillis(random.nextInt(LONGEST_MILLIS));
            System.out.printf(
                    "%tT %s of %s, for %d s%n",
                    Calendar.getInstance(), kinds.get(i % kinds.size()), victim.name, length.toSeconds());
            victim.strike(kinds.get(i % kinds.size()), length);
            afterEach.run();
        }
        return null;
    }

    private static void awaitEachSeriesOnOneInstance(List<Instance> streams) {
        PATIENTLY.untilAsserted(() -> {
            List<String> series =
                    series(streams.stream().map(instance -> instance.product).toList());
            assertThat(series)
                    .noneMatch(line -> line.endsWith("NaN"))
                    .map(line -> line.split(" ")[0])
                    .doesNotHaveDuplicates();
            assertThat(series)
                    .filteredOn(line -> line.startsWith("teradata_space_used_bytes{database=\"DBC\""))
                    .hasSize(Workload.SYSTEMS);
        });
    }

    /** The same records go to a new service, and nothing happens to it. */
    private Map<String, List<String>> compareWithAnUndisturbedRun(Cluster cluster, List<Instance> streams)
            throws Exception {
        int port = Ports.anyFree();
        Cluster calm = new Cluster("127.0.0.1:" + port);
        Product undisturbed = new Product(
                Files.createDirectory(folder.resolve("undisturbed")), "kafka: {embeddedPort: " + port + "}");
        parts.add(undisturbed);
        undisturbed.start("run", "--roles", "streams");
        workload.replay(calm);
        undisturbed.awaitMetric("ampwatch_samples_total{outcome=\"judged\"} " + (double) workload.samples());
        PATIENTLY.untilAsserted(() -> {
            assertThat(transitions(cluster)).isEqualTo(transitions(calm));
            assertThat(series(streams.stream().map(instance -> instance.product).toList()))
                    .isEqualTo(series(List.of(undisturbed)));
        });
        assertThat(transitions(calm).toString())
                .contains("forecast", "amp-hard-limit", "gone", "table-skew", "RESOLVED");
        return transitions(calm);
    }

    /** Without records that only reword an alert. One that is there twice would count, as it repeats its text too. */
    private static Map<String, List<String>> transitions(Cluster cluster) {
        Map<String, List<String>> transitions = new TreeMap<>();
        Map<String, Alert> latest = new HashMap<>();
        for (Alert alert : Committed.alerts(cluster, Topic.ALERTS, Topic.TABLE_ALERTS)) {
            List<String> own =
                    transitions.computeIfAbsent(alert.getRule() + " " + alert.getId(), id -> new ArrayList<>());
            String transition = alert.getState() + " " + alert.getSeverity() + " " + alert.getReasons() + " "
                    + alert.getAt() + " since " + alert.getStartedAt();
            if (alert.equals(latest.put(alert.getId(), alert))
                    || own.isEmpty()
                    || !own.get(own.size() - 1).equals(transition)) {
                own.add(transition);
            }
        }
        transitions.keySet().removeIf(key -> key.startsWith("telemetry-silent"));
        return transitions;
    }

    private static List<String> series(List<Product> products) throws Exception {
        List<String> series = new ArrayList<>();
        for (Product product : products) {
            product.get("/metrics")
                    .body()
                    .lines()
                    .filter(line -> line.startsWith("teradata_"))
                    .forEach(series::add);
        }
        return series.stream().sorted().toList();
    }

    /** The severity and start of each warning or critical whose last word is that it fires. */
    private static Map<String, String> firing(Stream<JsonNode> alerts) {
        Map<String, String> firing = new TreeMap<>();
        alerts.forEach(alert -> firing.compute(
                alert.get("id").asText(),
                (id, before) -> alert.get("state").asText().equals("firing")
                                && !alert.get("severity").asText().equals("info")
                        ? alert.get("severity").asText() + " since "
                                + alert.get("startedAt").asText()
                        : null));
        return firing;
    }
}
