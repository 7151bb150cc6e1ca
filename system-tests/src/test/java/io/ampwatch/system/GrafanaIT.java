package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.transport.testing.MockReceiver;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrafanaIT {
    private static final String PASSWORD = "that of the demo";
    private static final Path GRAFANA = Peers.ROOT.resolve("grafana");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");
    private static final Pattern USED_LABEL =
            Pattern.compile("(?:__data\\.fields\\.|__field\\.labels\\.|\\{\\{)(\\w+)");

    private static final Map<String, String> VARIABLES = Map.of(
            "$system",
            "simulated",
            "$database",
            "STAGE_ORDERS",
            "$kind",
            "perm",
            "$job",
            "ampwatch",
            "$__rate_interval",
            "1m",
            "$__range",
            "1h");

    /** A query, and the labels that its panel takes from the answer for its links and names. */
    private record Query(String text, List<String> labels) {
        Query with(String variable, String value) {
            return new Query(text.replace(variable, value), labels);
        }
    }

    /** Those of panels and of variables. A variable with a choice of all has that. */
    private static Set<Query> queries() throws IOException {
        Set<Query> queries = new HashSet<>();
        for (JsonNode dashboard : Dashboards.all()) {
            List<Query> own = new ArrayList<>();
            for (JsonNode panel : dashboard.get("panels")) {
                List<String> labels = USED_LABEL
                        .matcher(panel.toString())
                        .results()
                        .map(label -> label.group(1))
                        .toList();
                panel.findValuesAsText("expr").forEach(text -> own.add(new Query(text, labels)));
            }
            Map<String, String> values = new HashMap<>(VARIABLES);
            for (JsonNode variable : dashboard.at("/templating/list")) {
                LABEL_VALUES
                        .matcher(variable.get("query").asText())
                        .results()
                        .forEach(query -> own.add(new Query(query.group(1), List.of(query.group(2)))));
                values.compute(
                        "$" + variable.get("name").asText(),
                        (name, one) -> variable.path("allValue").asText(one));
            }
            values.forEach((name, value) -> own.replaceAll(query -> query.with(name, value)));
            queries.addAll(own);
        }
        return queries;
    }

    @Test
    void aRealPrometheusScrapesWithThePasswordAnswersEveryDashboardAndTellsOfAnOutage(@TempDir Path folder)
            throws Exception {
        String address = "127.0.0.1:" + Ports.anyFree();
        String alertmanagerAddress = "127.0.0.1:" + Ports.anyFree();
        String alertmanagerProgram = Peers.needProgram("alertmanager", "prometheus-alertmanager");
        String program = Peers.needProgram("prometheus");
        try (Product demo = new Product(folder, "");
                MockReceiver hook = new MockReceiver()) {
            demo.write(
                    "rules.yml",
                    Files.readString(GRAFANA.resolve("prometheus/rules.yml")).replaceAll("for: .*", "for: 0s"));
            demo.write(
                    "prometheus.yml",
                    Files.readString(GRAFANA.resolve("prometheus/prometheus.yml"))
                            .replace("30s", "1s")
                            .replace("/tmp/ampwatch-password", demo.write("password", PASSWORD))
                            .replace("alertmanager:9093", alertmanagerAddress)
                            .replaceFirst("targets: ..streams.*", "targets: ['127.0.0.1:" + demo.httpPort + "']"));
            demo.password = PASSWORD;
            demo.write(
                    "config.yaml",
                    "kafka: {embeddedPort: %d}\nhttp: {port: %d, password: '%s'}"
                            .formatted(Ports.anyFree(), demo.httpPort, PASSWORD));
            Process alertmanager = alertmanager(alertmanagerProgram, folder, alertmanagerAddress, hook);
            Process prometheus = new ProcessBuilder(
                            program,
                            "--config.file=prometheus.yml",
                            "--storage.tsdb.path=tsdb",
                            "--web.listen-address=" + address)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
            try {
                Product.Run run = demo.start("demo");
                Set<Query> empty = queries();
                assertThat(empty).hasSizeGreaterThan(45);
                SOON.pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                    empty.removeIf(query -> hasData(address, query));
                    assertThat(empty).isEmpty();
                });
                Path metrics = Files.writeString(
                        folder.resolve("metrics"), demo.get("/metrics").body());
                assertThat(Peers.run(new ProcessBuilder("promtool", "check", "metrics").redirectInput(metrics.toFile()))
                                .strip())
                        .isEmpty();

                run.kill();
                hook.awaitText("AmpWatchDown");
            } finally {
                alertmanager.destroyForcibly().waitFor();
                prometheus.destroyForcibly().waitFor();
            }
        }
    }

    @Test
    void theScrapeConfigurationIsValidAndEachHealthRulePassesItsTest() throws Exception {
        ProcessBuilder promtool =
                new ProcessBuilder().directory(GRAFANA.resolve("prometheus").toFile());
        assertThat(Peers.run(promtool.command(Peers.needProgram("promtool"), "check", "config", "prometheus.yml")))
                .contains("10 rules found");
        assertThat(Peers.run(promtool.command("promtool", "test", "rules", "rules-test.yml")))
                .contains("SUCCESS");
    }

    @Test
    void theDashboardsConformToGrafanasSchemaAndABrokenOneWouldNot(@TempDir Path folder) throws Exception {
        assertThat(Dashboards.files()).hasSize(5);
        Peers.node(
                "dashboards.js", Dashboards.files().stream().map(Path::toString).toArray(String[]::new));
        Path broken = Files.writeString(
                folder.resolve("broken"),
                Files.readString(Dashboards.files().get(0)).replace("gridPos", "position"));
        assertThatThrownBy(() -> Peers.node("dashboards.js", broken.toString())).hasMessageContaining("position");
    }

    /** With the shipped configuration, whose example of a webhook is switched on. */
    private static Process alertmanager(String program, Path folder, String address, MockReceiver hook)
            throws IOException {
        Files.writeString(
                folder.resolve("alertmanager.yml"),
                Files.readString(GRAFANA.resolve("alertmanager/alertmanager.yml"))
                        .replace("# webhook_configs", "webhook_configs")
                        .replace("\"https://hooks.example.com/ampwatch\"", hook.url())
                        .replace("30s", "0s"));
        return new ProcessBuilder(
                        program,
                        "--config.file=alertmanager.yml",
                        "--storage.path=alertmanager",
                        "--cluster.listen-address=",
                        "--web.listen-address=" + address)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("alertmanager.log").toFile())
                .start();
    }

    private static boolean hasData(String address, Query query) {
        try (InputStream answer = URI.create(
                        "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query.text(), UTF_8))
                .toURL()
                .openStream()) {
            return JSON.readTree(answer)
                    .at("/data/result")
                    .valueStream()
                    .anyMatch(series -> series.at("/value/1").asText().matches("-?\\d.*")
                            && query.labels().stream().allMatch(series.get("metric")::has));
        } catch (IOException e) {
            return false;
        }
    }
}
