package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.ampwatch.cli.service.EmbeddedBroker;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.testing.MockRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;

class DeployIT {
    private static final String PASSWORD = "that of the stack";

    @TempDir
    Path folder;

    /** As Compose itself reads it, with its anchors resolved. */
    private static JsonNode services() throws Exception {
        ProcessBuilder compose =
                new ProcessBuilder(Peers.needProgram("docker-compose"), "config").directory(Peers.ROOT.toFile());
        compose.environment().put("AMPWATCH_PASSWORD", PASSWORD);
        return new YAMLMapper().readTree(Peers.run(compose)).get("services");
    }

    /** Starts each AmpWatch service's own command and configuration, with only the addresses changed. */
    private void runTheStack(String kafka, String registry) throws Exception {
        Map<String, Product> products = new TreeMap<>();
        try {
            for (Map.Entry<String, JsonNode> service : services().properties()) {
                if (service.getValue().has("build")) {
                    Product product = new Product(Files.createDirectory(folder.resolve(service.getKey())), "");
                    product.password = PASSWORD;
                    products.put(service.getKey(), product);
                    service.getValue()
                            .get("environment")
                            .properties()
                            .forEach(entry -> product.environment.put(
                                    entry.getKey(), entry.getValue().asText()));
                    Map.of(
                                    "KAFKA_SERVERS",
                                    kafka,
                                    "SCHEMA_REGISTRY_URL",
                                    registry,
                                    "HTTP_HOST",
                                    "127.0.0.1",
                                    "HTTP_PORT",
                                    "" + product.httpPort)
                            .forEach(product.environment::replace);
                    product.start(service.getValue()
                            .get("command")
                            .valueStream()
                            .map(word -> word.asText()
                                    .replace(
                                            "/etc/ampwatch",
                                            Peers.ROOT.resolve("deploy").toString()))
                            .toArray(String[]::new));
                    Peers.run(new ProcessBuilder(
                            "bash",
                            "-c",
                            service.getValue()
                                    .at("/healthcheck/test/3")
                                    .asText()
                                    .replace("8470", "" + product.httpPort)));
                }
            }
            assertThat(products).containsOnlyKeys("collector", "sink", "streams");
            SOON.until(() -> products.get("streams")
                    .get("/api/heat?system=simulated")
                    .body()
                    .contains("STAGE_ORDERS"));
            SOON.until(() -> products.get("sink")
                    .get("/metrics")
                    .body()
                    .matches("(?s).*outcome=\"accepted\",receiver=\"log\"} [1-9].*"));
        } finally {
            for (Product product : products.values()) {
                product.close();
            }
        }
    }

    @Test
    void eachServiceThatPublishesAPortAsksForThePassword() throws Exception {
        assertThat(services())
                .filteredOn(service -> service.has("ports"))
                .isNotEmpty()
                .allSatisfy(service -> assertThat(service.get("environment").fieldNames())
                        .toIterable()
                        .containsAnyOf("HTTP_PORT", "GF_SECURITY_ADMIN_PASSWORD")
                        .doesNotContain("GF_AUTH_ANONYMOUS_ENABLED"));
    }

    @Test
    void theComposeFileIsValidWithPinnedImagesHealthChecksAndPortsOnLoopback() throws Exception {
        assertThat(services()).hasSize(8).allSatisfy(service -> {
            assertThat(service.has("healthcheck")).isTrue();
            assertThat(service.has("build") || service.get("image").asText().matches(".*:v?\\d+\\.\\d+\\.\\d+"))
                    .isTrue();
            assertThat(service.path("ports")).allMatch(port -> port.toString().contains("127.0.0.1"));
        });
    }

    @Test
    void eachServiceOfTheStackStartsAsAPlainProcessAndTogetherTheyAlert() throws Exception {
        int port = Ports.anyFree();
        try (EmbeddedBroker broker = new EmbeddedBroker(folder.resolve("broker"), port);
                MockRegistry registry = new MockRegistry(null)) {
            runTheStack("127.0.0.1:" + port, registry.url());
        }
    }

    static boolean hasDocker() {
        return System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
    }

    @Test
    @EnabledIf(value = "hasDocker", disabledReason = "There is no Docker engine here.")
    void theyDoSoOnTheStacksOwnKafkaAndConfluentsRegistry() throws Exception {
        JsonNode services = services();
        try (Network network = Network.newNetwork();
                KafkaContainer kafka = new KafkaContainer(
                                services.at("/kafka/image").asText())
                        .withNetwork(network)
                        .withListener("kafka:19092");
                GenericContainer<?> registry =
                        new GenericContainer<>(services.at("/registry/image").asText())) {
            kafka.start();
            registry.withNetwork(network)
                    .withEnv("SCHEMA_REGISTRY_HOST_NAME", "localhost")
                    .withEnv("SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS", "kafka:19092")
                    .withExposedPorts(8081)
                    .waitingFor(Wait.forHttp("/subjects"))
                    .start();
            runTheStack(
                    kafka.getBootstrapServers(), "http://" + registry.getHost() + ":" + registry.getMappedPort(8081));
        }
    }

    @Test
    void theArchiveRunsTheDemoAndCheckSomewhereElse() throws Exception {
        Peers.run(new ProcessBuilder(
                        "tar",
                        "-xzf",
                        Peers.ROOT.resolve("cli/target/ampwatch.tar.gz").toString())
                .directory(folder.toFile()));
        try (Product product = new Product(folder, "kafka: {embeddedPort: " + Ports.anyFree() + "}")) {
            product.launcher = folder.resolve("ampwatch/bin/ampwatch").toString();
            Run check =
                    product.launch("check", "ampwatch/examples/diskspace.csv", "--config", "ampwatch/ampwatch.yaml");
            assertThat(check.exit()).as(check.output()).isEqualTo(2);
            product.start("demo");
            SOON.until(() -> product.get("/api/overview").body().contains("simulated"));
        }
        assertThat(folder.resolve("ampwatch/ampwatch.service")).content().contains("/opt/ampwatch/bin/ampwatch run");
    }
}
