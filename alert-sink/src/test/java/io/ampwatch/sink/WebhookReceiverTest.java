package io.ampwatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.ampwatch.schemas.avro.Severity;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookReceiverTest {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<String> bodies = new CopyOnWriteArrayList<>();
    private final Headers headers = new Headers();

    WebhookReceiverTest() throws IOException {
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private HttpHandler answer(int status) {
        return exchange -> {
            headers.putAll(exchange.getRequestHeaders());
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        };
    }

    private void send(Duration timeout) throws Exception {
        URI url = URI.create("http://me:p%40ss@127.0.0.1:" + server.getAddress().getPort() + "/secret");
        new WebhookReceiver(url, timeout).send("m1", TestAlerts.firing("a1", Severity.WARNING));
    }

    @Test
    void postsTheAlertAsJson() throws Exception {
        server.createContext("/secret", answer(204));
        send(WebhookReceiver.TIMEOUT);

        assertThat(bodies).containsExactly("""
                {"alerts":[{"id":"a1","rule":"space-limit","state":"firing","severity":"warning",\
                "at":"2026-03-02T00:00:00Z","startedAt":"2026-03-02T00:00:00Z","sampledAt":"2026-03-02T00:00:00Z",\
                "system":"prod","database":"Été \\"x\\"","kind":"perm","table":null,"reasons":["amp-near-limit"],"cause":"skew",\
                "summary":"summary","remedy":"line 1\\nline 2","runbook":"runbook#space-limit"}]}""");
        assertThat(List.of("Content-Type", "webhook-id", "Authorization"))
                .map(headers::getFirst)
                .containsExactly("application/json", "m1", "Basic bWU6cEBzcw==");
    }

    @ParameterizedTest
    @ValueSource(ints = {307, 400, 429, 503})
    void anyOtherAnswerIsARefusalAndNoRedirectIsFollowed(int status) {
        server.createContext("/", answer(status));

        assertThatThrownBy(() -> send(WebhookReceiver.TIMEOUT)).hasMessage("HTTP " + status);
        assertThat(bodies).hasSize(1);
    }

    @Test
    void anAnswerThatNeverEndsIsGivenUp() {
        server.createContext("/", exchange -> exchange.sendResponseHeaders(200, 0));

        assertThatThrownBy(() -> send(Duration.ofMillis(300))).hasMessage("no answer in time");
    }

    @Test
    void aFailureToConnectDoesNotGiveTheUrlAway() {
        server.stop(0);

        assertThatThrownBy(() -> send(WebhookReceiver.TIMEOUT))
                .hasMessage("ConnectException")
                .hasNoCause();
    }
}
