package io.ampwatch.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/** A receiver on loopback that accepts every message. */
final class Webhook implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private volatile Consumer<String> deliveries = body -> {};

    Webhook() throws IOException {
        server.createContext("/", exchange -> {
            deliveries.accept(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    void onDelivery(Consumer<String> body) {
        deliveries = body;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
