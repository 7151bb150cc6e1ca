package io.ampwatch.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpServer;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;

/** {@code ampwatch run} on its embedded broker in a temporary folder, with a producer and a webhook of its own. */
final class RunningService implements AutoCloseable {
    private static final AvroSerde<SpecificRecord> EVENTS =
            new AvroSerde<>(List.of(SpaceEvent.class, TableEvent.class));

    private final Path folder = Files.createTempDirectory("ampwatch-benchmark-");
    private final BlockingQueue<String> delivered = new LinkedBlockingQueue<>();
    private final HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final HttpClient http = HttpClient.newHttpClient();
    private final int httpPort = freePort();
    private final Cluster cluster;
    private final Process process;

    RunningService(String javaOptions) throws IOException, InterruptedException {
        hook.createContext("/", exchange -> {
            delivered.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        hook.start();
        int kafkaPort = freePort();
        cluster = new Cluster("127.0.0.1:" + kafkaPort);
        Files.writeString(folder.resolve("config.yaml"), """
                http: {port: %d}
                kafka: {embeddedPort: %d}
                receivers: [{name: hook, type: webhook, url: "http://127.0.0.1:%d/"}]
                """.formatted(
                        httpPort, kafkaPort, hook.getAddress().getPort()));
        ProcessBuilder run = new ProcessBuilder(System.getProperty("launcher"), "run", "--config", "config.yaml")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        run.environment().merge("JAVA_OPTS", javaOptions, (given, own) -> own + " " + given);
        process = run.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        while (!log().contains("is ready")) {
            pause(Duration.ofMillis(100));
        }
    }

    KafkaProducer<String, SpecificRecord> producer() {
        return new KafkaProducer<>(cluster.clientProperties(), new StringSerializer(), EVENTS.serializer());
    }

    ProducerRecord<String, SpecificRecord> record(Topic topic, String system, SpecificRecord event) {
        return new ProducerRecord<>(cluster.name(topic), Names.fold(system), event);
    }

    /** Returns once the webhook has been sent a message that holds the text. */
    void awaitDelivery(String text) throws IOException, InterruptedException {
        while (!requireNonNullElse(delivered.poll(1, TimeUnit.SECONDS), "").contains(text)) {
            pause(Duration.ZERO);
        }
    }

    String metrics() throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + httpPort + "/metrics"))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }

    /** Fails if the service has ended, as it does when its heap is full. */
    void pause(Duration time) throws IOException, InterruptedException {
        if (process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IllegalStateException("The service has ended:\n" + log());
        }
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    /** As Linux reports it. */
    String peakMemory() throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MiB")
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        process.destroy();
        process.waitFor();
        hook.stop(0);
        Utils.delete(folder.toFile());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
