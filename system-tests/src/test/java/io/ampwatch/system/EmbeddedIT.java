package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.testing.MockReceiver;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged product on its own embedded broker. */
class EmbeddedIT {
    private static final String HEADER = "Vproc,DatabaseName,MaxPerm,CurrentPerm\n";
    private static final String FINANCE_USED =
            "teradata_space_used_bytes{database=\"FINANCE\",kind=\"perm\",system=\"default\"} 9.26E11";

    @TempDir
    Path folder;

    private MockReceiver hook;
    private int kafkaPort;
    private Product product;

    @BeforeEach
    void setUp() throws Exception {
        hook = new MockReceiver();
        kafkaPort = Ports.anyFree();
        product = new Product(folder, hook.yaml() + "kafka: {embeddedPort: " + kafkaPort + "}");
    }

    @AfterEach
    void tearDown() throws Exception {
        product.close();
        hook.close();
    }

    @Test
    void anImportReachesMetricsAndTheWebhookOnceAndSurvivesARestart() throws Exception {
        String example = Files.readString(Path.of("../examples/diskspace.csv"));
        Run service = product.start("run");
        assertThat(product.get("/healthz").statusCode()).isEqualTo(200);
        assertThat(product.get("/readyz").statusCode()).isEqualTo(200);

        Run bad = product.launch("import", product.write("bad.csv", HEADER + "0,A_BREACH,9,9\n0,Z,9,1\n0,Z,9,2\n"));
        assertThat(bad.exit()).isEqualTo(3);
        product.importRows(example);
        product.awaitMetric(FINANCE_USED);
        hook.awaitAlert("FINANCE firing warning");
        hook.awaitAlert("STAGE_ORDERS firing critical");
        Run twin = product.launch("run");
        assertThat(twin.exit()).isEqualTo(3);
        assertThat(twin.output()).hasLineCount(1).contains("another AmpWatch is running");
        service.stop();
        assertThat(withoutSlowStart(service)).hasLineCount(7).endsWith("Stopped.\n");

        product.start("run");
        product.awaitMetric(FINANCE_USED);
        product.importRows(example);
        product.importRows(HEADER + "0,FINANCE,2e12,1\n");
        hook.awaitAlert("FINANCE resolved warning");
        assertThat(hook.alerts())
                .containsExactlyInAnyOrder(
                        "STAGE_ORDERS firing critical", "FINANCE firing warning", "FINANCE resolved warning");

        theRemedyFollowsASecondImportThatWarnsNobodyAgain();
        anApplicationWithoutInputCommitsNothing();
    }

    /** Each transaction that reaches the broker raises its producer's epoch. */
    private void anApplicationWithoutInputCommitsNothing() throws Exception {
        try (Admin admin = Admin.create(new Cluster("127.0.0.1:" + kafkaPort).clientProperties())) {
            String id = admin.listTransactions().all().get().stream()
                    .map(TransactionListing::transactionalId)
                    .filter(name -> name.startsWith("ampwatch-tables"))
                    .findFirst()
                    .orElseThrow();
            AtomicInteger last = new AtomicInteger();
            SOON.during(Duration.ofSeconds(3)).until(() -> {
                int epoch = admin.describeTransactions(List.of(id))
                        .description(id)
                        .get()
                        .producerEpoch();
                return epoch > 0 && last.getAndSet(epoch) == epoch;
            });
        }
    }

    private void theRemedyFollowsASecondImportThatWarnsNobodyAgain() throws Exception {
        product.importRows(HEADER + onEightAmps("ORDERS,100e9,92e9"));
        hook.awaitAlert("ORDERS firing warning");
        product.importRows(HEADER + onEightAmps("ORDERS,150e9,140e9"));
        SOON.untilAsserted(() -> {
            String remedy = new ObjectMapper()
                    .readTree(product.get("/api/space?system=default&database=ORDERS&kind=perm")
                            .body())
                    .at("/alerts/0/remedy")
                    .asText();
            Matcher perm = Pattern.compile("MODIFY DATABASE \"ORDERS\" AS PERM = (\\d+)")
                    .matcher(remedy);
            assertThat(perm.find()).as(remedy).isTrue();
            assertThat(Long.parseLong(perm.group(1))).as(remedy).isGreaterThan(8 * 150_000_000_000L);
        });

        product.importRows(HEADER + onEightAmps("ORDERS,300e9,140e9"));
        hook.awaitAlert("ORDERS resolved warning");
        assertThat(hook.alerts())
                .filteredOn(alert -> alert.startsWith("ORDERS "))
                .containsExactly("ORDERS firing warning", "ORDERS resolved warning");
    }

    private static String onEightAmps(String row) {
        return IntStream.range(0, 8).mapToObj(amp -> amp + "," + row + "\n").collect(Collectors.joining());
    }

    @Test
    void aRefusedAlertArrivesAfterAKillAndTheLossOfLocalState() throws Exception {
        hook.status = () -> 503;
        Run service = product.start("run");
        product.importRows(HEADER + "0,SALES,9,9\n");
        SOON.until(() -> service.output().contains("HTTP 503"));
        service.kill();
        assertThat(service.output()).doesNotContain("hunter2");
        Utils.delete(folder.resolve("data/state").toFile());
        hook.status = () -> 202;

        product.start("run");
        hook.awaitAlert("SALES firing critical");
        assertThat(hook.messageIds())
                .hasSizeGreaterThan(1)
                .containsOnly(hook.messageIds().get(0));
        product.importRows(HEADER + "0,SALES,90,9\n");
        hook.awaitAlert("SALES resolved critical");
        assertThat(hook.alerts()).hasSize(2);
    }

    @Test
    void aPortInUseIsOneLine() throws Exception {
        for (int port : List.of(product.httpPort, kafkaPort)) {
            try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                Run service = product.launch("run");

                assertThat(service.exit()).isEqualTo(3);
                assertThat(service.output()).hasLineCount(1).contains("127.0.0.1:" + taken.getLocalPort());
            }
        }
    }

    @Test
    @Tag("slow")
    void aClusterThatDoesNotAnswerIsOneLine() throws Exception {
        try (Product lost = new Product(folder, "kafka: {bootstrapServers: '127.0.0.1:" + kafkaPort + "'}")) {
            Run service = lost.launch("run");

            assertThat(service.exit()).isEqualTo(3);
            assertThat(service.output()).isEqualTo("ampwatch: Kafka at 127.0.0.1:" + kafkaPort + " does not answer\n");
        }
    }

    @Test
    void theDemoTellsItsStoryWithoutNoiseAndLeavesNothingBehind() throws Exception {
        Run demo = product.start("demo");
        assertThat(askDemo(demo, "history --since 2d")).contains("2646", "03:35", "simulated-pager");
        assertThat(askDemo(demo, "capacity")).contains("SENSORS", "OLD_MIGRATION");
        SOON.until(() -> demo.output().contains("RESOLVED") && demo.output().contains("WARNING SENSORS"));
        assertThat(product.get("/metrics").body())
                .containsPattern("teradata_space_used_bytes\\{database=\"WEB_LOGS\"")
                .doesNotContainPattern("ampwatch_alert_firing\\{database=\"WEB_LOGS\",kind");
        SOON.untilAsserted(() -> assertThat(product.get("/metrics").body().lines())
                .filteredOn(line -> line.startsWith("kafka_"))
                .map(line -> line.substring(0, line.indexOf('{')))
                .containsOnly(
                        "kafka_consumer_fetch_manager_records_lag",
                        "kafka_stream_thread_process_ratio",
                        "kafka_stream_thread_commit_latency_max",
                        "kafka_stream_failed_stream_threads_total"));
        demo.stop();

        assertThat(demo.output()).contains(":" + product.httpPort + "/metrics");
        assertThat(withoutSlowStart(demo)
                        .lines()
                        .filter(line -> !line.matches("Starting .*|AmpWatch is ready.*|.*(WARNING SENSORS|digest).*"))
                        .filter(line -> !line.isEmpty() && !line.startsWith(" ") && !line.contains("(simulated)"))
                        .map(line -> line.replaceAll("^.*?Z | perm on .*", "")))
                .containsExactly("WARNING STAGE_ORDERS", "CRITICAL STAGE_ORDERS", "RESOLVED STAGE_ORDERS", "Stopped.");
        assertThat(demo.output()).containsPattern("CRITICAL STAGE_ORDERS.*Most on AMP \\d+: ORDERS_IN");
        assertThat(hook.messageIds()).isEmpty();
        assertThat(folder).isDirectoryNotContaining(Files::isDirectory);
    }

    /** On a busy machine, the service says what it is waiting for. */
    private static String withoutSlowStart(Run service) throws Exception {
        return service.output().replaceFirst("(?s)[^\n]*Not ready: [^\n]*\n(.*?)[^\n]*All parts are working.\n", "$1");
    }

    /** Runs the command of the demo's suggestions that begins so. */
    private String askDemo(Run demo, String start) throws Exception {
        SOON.until(() -> demo.output().contains("ampwatch tail"));
        String line = demo.output()
                .lines()
                .filter(each -> each.startsWith("    ampwatch " + start))
                .findFirst()
                .orElseThrow();
        Run command = product.launch(line.strip().replaceFirst("ampwatch ", "").split(" "));
        assertThat(command.exit()).as(command.output()).isZero();
        return command.output();
    }
}
