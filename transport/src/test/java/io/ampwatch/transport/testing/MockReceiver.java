package io.ampwatch.transport.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Any receiver's server, on loopback. It notes what it is sent, and answers as the test has it. */
public final class MockReceiver implements AutoCloseable {
    public record Request(String id, JsonNode body, int status) {}

    public final List<Request> requests = new CopyOnWriteArrayList<>();
    public volatile IntSupplier status = () -> 202;

    private final HttpServer server;

    public MockReceiver() throws IOException {
        this(0);
    }

    public MockReceiver(int port) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> {
            int answer = status.getAsInt();
            requests.add(new Request(
                    exchange.getRequestHeaders().getFirst("webhook-id"),
                    new ObjectMapper().readTree(exchange.getRequestBody()),
                    answer));
            exchange.getResponseHeaders().add("Retry-After", answer == 429 ? "2" : "0");
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        });
        server.start();
    }

    public String url() {
        return "'http://127.0.0.1:" + server.getAddress().getPort() + "/hunter2'";
    }

    public List<JsonNode> accepted() {
        return requests.stream()
                .filter(request -> request.status() == 202)
                .map(Request::body)
                .toList();
    }

    public String yaml() {
        return "receivers: [{name: ops, type: webhook, url: " + url() + "}]\n";
    }

    public List<String> messageIds() {
        return requests.stream().map(Request::id).toList();
    }

    public Stream<JsonNode> webhookAlerts() {
        return accepted().stream().flatMap(body -> body.get("alerts").valueStream());
    }

    /** Each as "database state severity". */
    public List<String> alerts() {
        return webhookAlerts()
                .map(alert -> alert.get("database").asText() + " "
                        + alert.get("state").asText() + " "
                        + alert.get("severity").asText())
                .toList();
    }

    public void awaitAlert(String alert) {
        Awaitility.await(alert).atMost(Duration.ofSeconds(60)).until(() -> alerts().contains(alert));
    }

    public void awaitText(String text) {
        Awaitility.await(text)
                .atMost(Duration.ofSeconds(60))
                .until(() -> accepted().toString().contains(text));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
