package io.ampwatch.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook on loopback that notes what it is sent. */
final class Hook implements AutoCloseable {
    /** Each as "database state severity". */
    final List<String> accepted = new CopyOnWriteArrayList<>();

    final List<String> messageIds = new CopyOnWriteArrayList<>();
    volatile int status = 200;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Hook() throws IOException {
        server.createContext("/", exchange -> {
            int answer = status;
            messageIds.add(exchange.getRequestHeaders().getFirst("webhook-id"));
            for (JsonNode alert :
                    new ObjectMapper().readTree(exchange.getRequestBody()).get("alerts")) {
                if (answer == 200) {
                    accepted.add(alert.get("database").asText() + " "
                            + alert.get("state").asText() + " "
                            + alert.get("severity").asText());
                }
            }
            exchange.sendResponseHeaders(answer, -1);
            exchange.close();
        });
        server.start();
    }

    String yaml() {
        return "receivers: [{name: ops, type: webhook, url: 'http://127.0.0.1:"
                + server.getAddress().getPort() + "/hunter2'}]\n";
    }

    void await(String alert) {
        Product.SOON.alias(alert).until(() -> accepted.contains(alert));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
