package io.ampwatch.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Starts the programs that are measured, and asks them over HTTP. */
final class Processes {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Processes() {}

    /** Starts a process that logs to a file in its folder, and that ends when the benchmark does. */
    static Process start(ProcessBuilder command, Path folder) throws IOException {
        Process started = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(started::destroy));
        return started;
    }

    /** JAVA_OPTS come last, so that a profiler can be added. */
    static ProcessBuilder launcher(String javaOptions, String... args) {
        ProcessBuilder run =
                new ProcessBuilder(Stream.concat(Stream.of(System.getProperty("launcher")), Stream.of(args))
                        .toArray(String[]::new));
        run.environment().merge("JAVA_OPTS", javaOptions, (given, own) -> own + " " + given);
        return run;
    }

    /** Asks for a compressed answer, as Prometheus does. */
    static String get(int port, String path) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Accept-Encoding", "gzip")
                .build();
        HttpResponse<InputStream> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream body = answer.headers().firstValue("Content-Encoding").isPresent()
                ? new GZIPInputStream(answer.body())
                : answer.body()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
