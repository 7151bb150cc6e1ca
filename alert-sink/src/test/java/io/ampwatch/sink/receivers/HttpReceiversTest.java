package io.ampwatch.sink.receivers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.Samples;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One contract for every receiver that speaks HTTP. The bodies are in src/test/resources. */
class HttpReceiversTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Instant NOW = Samples.START.plusSeconds(60);

    private final List<byte[]> bodies = new CopyOnWriteArrayList<>();
    private final List<String> paths = new CopyOnWriteArrayList<>();
    private volatile Headers headers;
    private volatile int status = 202;
    private volatile String retryAfter = "7";
    private HttpServer server;

    static Stream<String> types() {
        return Stream.of("webhook", "pagerduty", "slack", "teams", "alertmanager");
    }

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            headers = exchange.getRequestHeaders();
            paths.add(exchange.getRequestURI().getPath());
            bodies.add(exchange.getRequestBody().readAllBytes());
            exchange.getResponseHeaders().add("Retry-After", retryAfter);
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private Receiver receiver(String type) {
        String more = Map.of("pagerduty", ", routingKey: 'hunter2key'", "webhook", ", secret: 'whsec_aHVudGVyMg=='")
                .getOrDefault(type, "");
        String url = "http://me:hunter2@127.0.0.1:" + server.getAddress().getPort() + "/hunter2";
        return Samples.settings(ReceiverSettings.class, "name: 'r', type: '" + type + "', url: '" + url + "'" + more)
                .open(new ConsoleLinks("http://c/"));
    }

    private static Message message(Occasion occasion, Alert... alerts) {
        return Message.of("m1", occasion, List.of(alerts), alerts.length, NOW);
    }

    private static Alert critical(String name) {
        return Samples.firing(name, Severity.CRITICAL, Samples.START);
    }

    @ParameterizedTest
    @MethodSource("types")
    void anEscalationAGroupAndAResolveHaveExactlyTheseBodies(String type) throws Exception {
        Receiver receiver = receiver(type);
        Message escalation = message(Occasion.NEWS, critical("É <&> x"));
        escalation.parts().get(0).setReplaced(List.of(Samples.firing("É <&> x", Severity.WARNING, Samples.START)));
        receiver.send(escalation);
        receiver.send(message(Occasion.BASELINE, critical("a"), Samples.firing("b", Severity.WARNING, Samples.START)));
        receiver.send(message(Occasion.NEWS, Samples.resolved("a", NOW)));

        ArrayNode sent = JSON.createArrayNode();
        for (byte[] body : bodies) {
            sent.add(JSON.readTree(body));
        }
        assertThat(sent).isEqualTo(JSON.readTree(getClass().getResourceAsStream("/" + type + ".json")));
        assertThat(paths).containsOnly(type.equals("alertmanager") ? "/hunter2/api/v2/alerts" : "/hunter2");
        assertThat(headers.getFirst("Content-Type")).isEqualTo("application/json");
        assertThat(headers.getFirst("Authorization")).isEqualTo("Basic bWU6aHVudGVyMg==");
    }

    @ParameterizedTest
    @CsvSource({
        "webhook, 400 410 413, 307 401 404 408 429 500 503",
        "pagerduty, 400, 403 429 500 503",
        "slack, 400 403 404 410, 429 500 503",
        "teams, 400 401 404 413, 429 502",
        "alertmanager, 400, 404 500 503"
    })
    void eachVendorsFinalAnswersAreToldFromThoseThatMayPassAndShowNoSecret(
            String type, String refusals, String passing) {
        Receiver receiver = receiver(type);
        for (String answer : (refusals + " " + passing).split(" ")) {
            status = Integer.parseInt(answer);
            assertThatThrownBy(() -> receiver.send(message(Occasion.NEWS, critical("a"))))
                    .isInstanceOfSatisfying(NotAccepted.class, failure -> {
                        assertThat(failure.mayPass()).as(answer).isEqualTo(passing.contains(answer));
                        assertThat(failure.reason()).isEqualTo("HTTP " + answer);
                        assertThat(failure.retryAfter()).hasSeconds(7);
                    });
        }
        assertThat(paths).doesNotContain("/elsewhere");
        server.stop(0);
        assertThatThrownBy(() -> receiver.send(message(Occasion.NEWS, critical("a"))))
                .hasMessageMatching("\\w+Exception");
        assertThatThrownBy(() -> receiver(type).send(message(Occasion.NEWS, critical("a"))))
                .isInstanceOfSatisfying(
                        NotAccepted.class,
                        failure -> assertThat(failure.kind()).isEqualTo(NotAccepted.Kind.UNREACHABLE));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"soon | 0", "999999999999 | 900", "Fri, 1 Jan 2100 00:00:00 GMT | 900"})
    void retryAfterMayBeADateAndIsBounded(String header, long seconds) {
        status = 429;
        retryAfter = header;
        assertThatThrownBy(() -> receiver("slack").send(message(Occasion.NEWS, critical("a"))))
                .isInstanceOfSatisfying(
                        NotAccepted.class,
                        failure -> assertThat(failure.retryAfter()).hasSeconds(seconds));
    }

    @ParameterizedTest
    @CsvSource({"slack, 200", "slack, 1", "teams, 200", "teams, 1", "pagerduty, 200", "pagerduty, 1"})
    void longHostileNamesStayTextAndWithinTheVendorsLimits(String type, int count) throws Exception {
        Alert[] alerts = new Alert[count];
        Arrays.setAll(alerts, i -> {
            Alert alert = critical(i + "<!channel> & ``` [x](y) " + "😀".repeat(50) + "東".repeat(50));
            alert.setSummary(alert.getDatabase().repeat(12));
            alert.setRemedy(("SELECT \"" + alert.getDatabase() + "\";\n").repeat(30));
            return alert;
        });
        receiver(type).send(message(Occasion.NEWS, alerts));
        JsonNode body = JSON.readTree(bodies.get(0));

        assertThat(new String(bodies.get(0), UTF_8)).doesNotContain("😀?", "?…", "\uFFFD");
        assertThat(bodies.get(0).length).isLessThan(type.equals("teams") ? 28_000 : 512_000);
        switch (type) {
            case "slack" -> checkSlack(body);
            case "teams" ->
                assertThat(body.findValuesAsText("type"))
                        .doesNotContain("TextBlock")
                        .contains("TextRun");
            default -> assertThat(body.at("/payload/summary").asText()).hasSizeBetween(1000, 1024);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"slack", "teams"})
    void aDigestOfAStormyNightHasEverySectionInOrderWithinTheVendorsLimits(String type) throws Exception {
        receiver(type).send(Digests.of("<!channel> & [x](y) " + "東".repeat(900), 300, 300));

        JsonNode body = JSON.readTree(bodies.get(0));
        assertThat(body.toString().replaceAll("Daily digest[^\"]*", ""))
                .containsSubsequence(
                        "300 pages",
                        "more.",
                        "300 open warnings",
                        "298 more.",
                        "300 forecast to run out",
                        "298 more.",
                        "300 findings",
                        "298 more.");
        if (type.equals("slack")) {
            checkSlack(body);
        } else {
            assertThat(bodies.get(0).length).isLessThan(28_000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"slack", "teams"})
    void aDigestOfOnePageAndNoFindingTellsWhatCameOfIt(String type) throws Exception {
        receiver(type).send(Digests.of("SALES", 1, 0));

        assertThat(new String(bodies.get(0), UTF_8))
                .contains(
                        "\"Daily digest: 1 page\"",
                        "2026-03-02 01:00 CET, SALES perm on prod (space-limit). 1 request aborted, at 01:05. Ended at 01:15: it"
                                + " cleared after the limit went from 1 KB to 2 KB. Told: pager. Not reached: chat.");
    }

    @Test
    void aWebhooksDigestKeepsItsFindingsWhereTheyWereAndAddsTheNight() throws Exception {
        receiver("webhook").send(Digests.of("SALES", 60, 1));

        JsonNode body = JSON.readTree(bodies.get(0));
        assertThat(List.of(
                        "/occasion",
                        "/count",
                        "/alerts/0/severity",
                        "/pageCount",
                        "/pages/0/deliveries/0/receiver",
                        "/fullSoon/0/database"))
                .map(field -> body.at(field).asText())
                .containsExactly("digest", "1", "info", "60", "pager", "SALES");
        assertThat(body.get("title").asText())
                .isEqualTo("Daily digest: 60 pages, 1 open warning, 1 forecast to run out, 1 finding");
    }

    private static void checkSlack(JsonNode body) {
        assertThat(body.toString()).doesNotContain("<!channel>").doesNotContainPattern("&(?!amp;|lt;|gt;)");
        assertThat(body.get("blocks")).hasSizeLessThanOrEqualTo(50).allSatisfy(block -> {
            String text = block.at("/text/text").asText();
            assertThat(text).hasSizeLessThanOrEqualTo(block.get("type").asText().equals("header") ? 150 : 3000);
            if (block.at("/text/type").asText().equals("mrkdwn") && text.contains("SELECT")) {
                assertThat(text.substring(3, text.length() - 3))
                        .doesNotContain("``")
                        .endsWith(";\n-- The rest is in the console.\n");
            }
        });
    }

    @Test
    void aWebhookIsSignedAsStandardWebhooksSay() throws Exception {
        receiver("webhook").send(message(Occasion.NEWS, critical("a")));
        javax.crypto.Mac mac = javax.crypto.Mac.getInstance("HmacSHA256");
        mac.init(new javax.crypto.spec.SecretKeySpec("hunter2".getBytes(UTF_8), "HmacSHA256"));
        mac.update("m1.1772409660.".getBytes(UTF_8));

        assertThat(List.of("webhook-id", "webhook-timestamp", "webhook-signature"))
                .map(headers::getFirst)
                .containsExactly(
                        "m1", "1772409660", "v1," + Base64.getEncoder().encodeToString(mac.doFinal(bodies.get(0))));
    }

    @Test
    void theStandardWebhooksLibraryAcceptsTheSignatureOfThisBodyAndSecretOnly() throws Exception {
        receiver("webhook").send(Message.of("m1", Occasion.NEWS, List.of(critical("É 東京")), 1, Instant.now()));
        String body = new String(bodies.get(0), UTF_8);
        HttpHeaders sent = HttpHeaders.of(headers, (name, value) -> true);
        Webhook verifier = new Webhook("whsec_aHVudGVyMg==");

        verifier.verify(body, sent);
        assertThatThrownBy(() -> verifier.verify(body + " ", sent)).isInstanceOf(WebhookVerificationException.class);
        assertThatThrownBy(() -> new Webhook("whsec_aHVudGVyMw==").verify(body, sent))
                .isInstanceOf(WebhookVerificationException.class);
    }
}
