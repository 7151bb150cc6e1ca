package io.ampwatch.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Any receiver's server, on loopback. It notes what it is sent, and answers as the test has it. */
final class Vendor implements AutoCloseable {
    record Request(String id, JsonNode body, int status) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();
    volatile IntSupplier status = () -> 202;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Vendor() throws IOException {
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

    String url() {
        return "'http://127.0.0.1:" + server.getAddress().getPort() + "/hunter2'";
    }

    List<JsonNode> accepted() {
        return requests.stream()
                .filter(request -> request.status() == 202)
                .map(Request::body)
                .toList();
    }

    String yaml() {
        return "receivers: [{name: ops, type: webhook, url: " + url() + "}]\n";
    }

    List<String> messageIds() {
        return requests.stream().map(Request::id).toList();
    }

    Stream<JsonNode> webhookAlerts() {
        return accepted().stream().flatMap(body -> body.get("alerts").valueStream());
    }

    /** Each as "database state severity". */
    List<String> alerts() {
        return webhookAlerts()
                .map(alert -> alert.get("database").asText() + " "
                        + alert.get("state").asText() + " "
                        + alert.get("severity").asText())
                .toList();
    }

    void awaitAlert(String alert) {
        Product.SOON.alias(alert).until(() -> alerts().contains(alert));
    }

    void await(String text) {
        Product.SOON.alias(text).until(() -> accepted().toString().contains(text));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
