package io.ampwatch.system;

import static io.ampwatch.system.HotAmpExports.NAME;
import static io.ampwatch.system.Product.SOON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.http.Http;
import io.ampwatch.transport.testing.MockReceiver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static MockReceiver hook;
    private static Product product;
    private static int kafkaPort;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        hook = new MockReceiver();
        kafkaPort = Ports.anyFree();
        product = new Product(
                folder,
                "receivers: [{name: h, type: webhook, url: " + hook.url()
                        + "}]\nthresholds: [{database: 'NO_SUCH_*', ignore: true}]\nkafka: {embeddedPort: " + kafkaPort
                        + "}");
        product.start("run");
        ConsoleFixture.importInto(product);
        hook.awaitText(NAME);
    }

    @AfterAll
    static void stop() throws Exception {
        product.close();
        hook.close();
    }

    /** The status line. A socket lets a test name another host, as a browser on another site would. */
    private static String status(int port, String request, String body, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            String text = request + " HTTP/1.0\r\n" + String.join("\r\n", headers) + "\r\nContent-Length: "
                    + body.length() + "\r\n\r\n" + body;
            socket.getOutputStream().write(text.getBytes(UTF_8));
            String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);
            assertThat(answer).doesNotContain("Access-Control-Allow");
            return answer.split(" ")[1];
        }
    }

    @Test
    void theBrowserTestsPass() throws Exception {
        awaitThePast(product);
        String link = hook.webhookAlerts()
                .filter(alert -> alert.toString().contains(NAME))
                .findFirst()
                .orElseThrow()
                .findValue("console")
                .asText();
        System.out.println(Peers.node(
                "console/all.js", Peers.needProgram("chromium"), link, System.getProperty("browser.tests", "")));
    }

    @Test
    void theApiAndTheCommandsGiveTheSameFigures() throws Exception {
        awaitThePast(product);
        JsonNode capacity = report("capacity", "--system=past").at("/databases/0");
        JsonNode history = report("history", "--system=past", "--database=ETL").at("/episodes/0");

        JsonNode planned =
                JSON.readTree(product.get("/api/capacity?system=past").body()).at("/databases/0");
        assertThat(planned.at("/trend/growthBytesPerDay")).isEqualTo(capacity.get("growthBytesPerDay"));
        assertThat(planned.at("/trend/runOut/fullAt")).isEqualTo(capacity.get("fullAt"));
        assertThat(planned.at("/reclaimable/idleBytes")).isEqualTo(capacity.get("reclaimableBytes"));
        JsonNode episode =
                JSON.readTree(product.get("/api/history?database=ETL").body()).at("/episodes/0");
        for (String field : List.of("id", "rule", "system", "database", "kind", "startedAt", "severity", "endedAt")) {
            assertThat(episode.get(field)).as(field).isNotNull().isEqualTo(history.get(field));
        }
    }

    private static JsonNode report(String... command) throws Exception {
        Run run = product.launch(
                Stream.concat(Stream.of(command), Stream.of("--format=json")).toArray(String[]::new));
        assertThat(run.exit()).as(run.output()).isZero();
        // The notes of standard error come first.
        return JSON.readTree(run.output().substring(run.output().indexOf('{')));
    }

    private static void awaitThePast(Product console) {
        SOON.untilAsserted(() -> {
            assertThat(console.get("/api/history?database=ETL").body()).contains("\"abortCount\":1", "\"cleared\"");
            assertThat(console.get("/api/capacity?system=past&database=GROWING").body())
                    .contains("\"usedBytes\":498750000000");
            assertThat(console.get("/api/table-history?system=past&database=GROWING&table=FACTS")
                            .body())
                    .contains("498750000000");
        });
    }

    @Test
    void downloadsKeepNamesAsText() {
        SOON.untilAsserted(() -> {
            assertThat(product.get("/api/tables.csv?q=hr.").body().lines())
                    .hasSize(2)
                    .last()
                    .asString()
                    .startsWith("\"default\",\"HR\",\"'=<img src=x>\",");
            assertThat(product.get("/api/statistics.sql?system=default").body())
                    .contains("Tables: 1 of 1 that need it.")
                    .endsWith(".\n\nCOLLECT SUMMARY STATISTICS ON \"HR\".\"=<img src=x>\";\n");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /api/overview       | localhost    | http://evil.example | text/plain       |                 | 200
            GET /api/overview       | evil.example | http://evil.example | text/plain       |                 | 403
            GET /metrics            | evil.example | http://evil.example | text/plain       |                 | 403
            POST /api/silences      | localhost    | http://evil.example | application/json | GOOD            | 403
            POST /api/silences      | localhost    | http://localhost:1  | application/json | GOOD            | 403
            POST /api/silences      | localhost    | null                | application/json | GOOD            | 403
            POST /api/silences      | localhost    | http://localhost    | text/plain       | GOOD            | 403
            POST /api/silences      | localhost    | http://localhost    | application/json | GOOD            | 200
            POST /api/silences      | localhost    | http://localhost    | application/json | {"system": "x"} | 400
            POST /api/silences      | localhost    | http://localhost    | application/json | null            | 400
            DELETE /api/silences/no | localhost    | http://localhost    | application/json |                 | 404
            GET /api/space?kind=x   | localhost    | http://localhost    | text/plain       |                 | 400
            GET /assets/log4j2.xml  | localhost    | http://localhost    | text/plain       |                 | 404
            """)
    void otherSitesGetNothingAndBadRequestsAreRefused(
            String request, String host, String origin, String type, String body, String status) throws IOException {
        String sent = requireNonNullElse(body, "")
                .replace("GOOD", "{\"system\": \"none\", \"length\": \"1m\", \"comment\": \"c\"}");
        assertThat(status(
                        product.httpPort, request, sent, "Host: " + host, "Origin: " + origin, "Content-Type: " + type))
                .isEqualTo(status);
    }

    @Test
    void aConsoleAloneShowsEverythingAndOffLoopbackDemandsAPasswordOfItsOwnMaking(@TempDir Path folder)
            throws Exception {
        try (Product open = new Product(folder, "")) {
            open.write(
                    "config.yaml",
                    "http: {host: 0.0.0.0, port: " + open.httpPort + "}\nkafka: {bootstrapServers: '127.0.0.1:"
                            + kafkaPort + "'}");
            Run service = open.start("run", "--roles=console");
            Path file = folder.resolve("data/console-password");
            String password = Files.readString(file).strip();

            assertThat(service.output()).contains(file.toString()).doesNotContain(password);
            assertThat(java.nio.file.attribute.PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
            assertThat(List.of("/", "/metrics", "/api/overview", "/api/tables.csv", "/metrics/../api/overview"))
                    .allSatisfy(path -> assertThat(open.get(path).statusCode()).isEqualTo(401));
            assertThat(open.get("/readyz").statusCode()).isEqualTo(200);
            String space = "GET /api/space?system=default&kind=perm&database=" + URLEncoder.encode(NAME, UTF_8);
            assertThat(status(open.httpPort, space, "", "Authorization: " + Http.basic("me:" + password + "x")))
                    .isEqualTo("401");
            assertThat(status(open.httpPort, space, "", "Authorization: " + Http.basic("me:" + password)))
                    .isEqualTo("200");
            open.password = password;
            awaitThePast(open);
        }
    }
}
