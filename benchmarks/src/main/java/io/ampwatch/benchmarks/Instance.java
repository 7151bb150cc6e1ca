package io.ampwatch.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.utils.Utils;

/** One process of {@code ampwatch run}, with its configuration, log and data in a temporary folder. */
class Instance implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("ampwatch-benchmark-");
    private final int httpPort = Processes.freePort();
    private final ProcessBuilder run;
    private Process process;

    /** Starts it. The configuration must not set {@code http}. */
    Instance(String config, String javaOptions, String roles) throws IOException {
        Files.writeString(folder.resolve("config.yaml"), "http: {port: " + httpPort + "}\n" + config);
        run = Processes.launcher(javaOptions, "run", "--config", "config.yaml", "--roles", roles);
        process = Processes.start(run, folder);
    }

    void awaitReady() throws IOException, InterruptedException {
        while (!log().contains("is ready")) {
            pause(Duration.ofMillis(100));
        }
    }

    /** Fails if the process has ended, as it does when its heap is full. */
    void pause(Duration time) throws IOException, InterruptedException {
        if (process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IllegalStateException("The service has ended:\n" + log());
        }
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    /** For an instance that was killed. */
    void startWithoutState() throws IOException {
        Utils.delete(dataDir().resolve("state").toFile());
        process = Processes.start(run, folder);
    }

    Process process() {
        return process;
    }

    String metrics() throws IOException, InterruptedException {
        return get("/metrics");
    }

    String get(String path) throws IOException, InterruptedException {
        return Processes.get(httpPort, path);
    }

    /** A command that asks this instance, with the launcher's own settings. */
    ProcessBuilder command(String... args) {
        ProcessBuilder command = Processes.launcher("", args).directory(folder.toFile());
        command.command().addAll(List.of("--config", "config.yaml"));
        return command;
    }

    Path dataDir() {
        return folder.resolve("data");
    }

    String disk() throws IOException {
        Process du = new ProcessBuilder("du", "-sm", folder.toString()).start();
        return new String(du.getInputStream().readAllBytes(), UTF_8).replaceFirst("(?s)\\s.*", " MiB");
    }

    String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    @Override
    public void close() throws IOException, InterruptedException {
        process.destroy();
        process.waitFor();
        log().lines().filter(line -> line.contains("WARN")).forEach(System.out::println);
        Utils.delete(folder.toFile());
    }
}
