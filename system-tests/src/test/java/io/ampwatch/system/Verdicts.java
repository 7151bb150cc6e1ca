package io.ampwatch.system;

import static io.ampwatch.system.Product.PATIENTLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What some streams instances have made of a workload: its alerts, its series and its history. */
record Verdicts(Workload workload, Cluster cluster, List<Product> instances) {
    void awaitEachSeriesOnOneInstance() {
        PATIENTLY.untilAsserted(() -> {
            List<String> series = series(instances);
            assertThat(series)
                    .noneMatch(line -> line.endsWith("NaN"))
                    .map(line -> line.split(" ")[0])
                    .doesNotHaveDuplicates();
            assertThat(series)
                    .filteredOn(line -> line.startsWith("teradata_space_used_bytes{database=\"DBC\""))
                    .hasSize(Workload.SYSTEMS);
        });
    }

    /** The same records go to a new service in this folder, and nothing happens to it. */
    void compareWithAnUndisturbedRun(Path folder) throws Exception {
        int port = SparePorts.next();
        Cluster calm = new Cluster("127.0.0.1:" + port);
        try (Product undisturbed = new Product(Files.createDirectory(folder), "kafka: {embeddedPort: " + port + "}")) {
            undisturbed.start("run", "--roles", "streams");
            workload.replay(calm);
            String allJudged = "ampwatch_samples_total{outcome=\"judged\"} " + (double) workload.samples();
            // After a long run, this service has 20 minutes of input to catch up on.
            PATIENTLY
                    .atMost(Duration.ofMinutes(10))
                    .alias(allJudged)
                    .until(() -> undisturbed.get("/metrics").body().lines().anyMatch(allJudged::equals));
            PATIENTLY.untilAsserted(() -> {
                Differences.assertNone(
                        "transitions",
                        transitions(cluster).entrySet(),
                        transitions(calm).entrySet());
                Differences.assertNone("series", series(instances), series(List.of(undisturbed)));
            });
            Map<String, List<String>> transitions = transitions(calm);
            assertThat(transitions.toString()).contains("forecast", "amp-hard-limit", "gone", "table-skew", "RESOLVED");
            System.out.printf(
                    "In %d rounds, %d transitions of %d alerts are as if undisturbed.%n",
                    workload.rounds(),
                    transitions.values().stream().mapToInt(List::size).sum(),
                    transitions.size());
            compareHistory(calm);
        }
        awaitEachSeriesOnOneInstance();
    }

    /** Such alerts depend on when records came, and not on what they hold. */
    static boolean goesByArrival(String rule) {
        return rule.startsWith("telemetry-silent");
    }

    private void compareHistory(Cluster calm) {
        PATIENTLY.untilAsserted(() -> {
            StoredHistory struck = StoredHistory.of(cluster);
            StoredHistory whole = StoredHistory.of(calm);
            assertThat(struck.hours()).as("hours").isNotEmpty().containsExactlyElementsOf(whole.hours());
            assertThat(struck.days()).as("days").isNotEmpty().containsExactlyElementsOf(whole.days());
            assertThat(struck.episodes()).as("episodes").isNotEmpty().containsExactlyElementsOf(whole.episodes());
            assertThat(struck.changes()).as("limit changes").isNotEmpty().containsExactlyElementsOf(whole.changes());
            System.out.printf(
                    "So are %d blocks of hours, %d of days, %d episodes and %d limit changes.%n",
                    whole.hours().size(),
                    whole.days().size(),
                    whole.episodes().size(),
                    whole.changes().size());
        });
    }

    /** Without records that only reword an alert. One that is there twice would count, as it repeats its text too. */
    private static Map<String, List<String>> transitions(Cluster cluster) {
        Map<String, List<String>> transitions = new TreeMap<>();
        Map<String, Alert> latest = new HashMap<>();
        List<Alert> alerts = Committed.alerts(cluster, Topic.ALERTS, Topic.TABLE_ALERTS).stream()
                .filter(alert -> !alert.getSystem().startsWith(Breaches.PREFIX))
                .toList();
        for (Alert alert : alerts) {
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
        transitions.keySet().removeIf(Verdicts::goesByArrival);
        return transitions;
    }

    private static List<String> series(List<Product> products) throws Exception {
        List<String> series = new ArrayList<>();
        for (Product product : products) {
            product.get("/metrics")
                    .body()
                    .lines()
                    .filter(line -> line.startsWith("teradata_") && !line.contains(Breaches.PREFIX))
                    .forEach(series::add);
        }
        return series.stream().sorted().toList();
    }
}
