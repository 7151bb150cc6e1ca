package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.cpuSeconds;
import static io.ampwatch.benchmarks.Results.mebibytes;
import static io.ampwatch.benchmarks.Results.print;
import static io.ampwatch.benchmarks.Results.sum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.names.Names;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** What a site would build instead: a real Prometheus with a series for each AMP of each space, and rules in PromQL. */
final class PerAmpPrometheus {
    private static final int WARM_ROUNDS = 2;
    private static final int ROUNDS = 4;
    private static final String CONFIG = """
            global: {scrape_interval: 15s, scrape_timeout: 15s, evaluation_interval: 15s}
            rule_files: [rules.yml]
            scrape_configs: [{job_name: teradata, static_configs: [{targets: ["127.0.0.1:%d"]}]}]
            """;

    private PerAmpPrometheus() {}

    /** It scrapes each round once and evaluates the rules once. The exporter's CPU is not counted. */
    static double cpuSecondsPerMillion(int spaces) throws Exception {
        Rounds rounds = new Rounds(spaces, Rounds.AMPS);
        List<byte[]> pages = Stream.generate(() -> page(rounds))
                .limit(WARM_ROUNDS + ROUNDS + 1)
                .toList();
        Path folder = Files.createTempDirectory("ampwatch-benchmark-");
        HttpServer exporter = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        int port = Processes.freePort();
        Process prometheus = start(folder, port, exporter.getAddress().getPort());
        try {
            BlockingQueue<Double> cpuAtScrape = new LinkedBlockingQueue<>();
            Iterator<byte[]> next = pages.iterator();
            exporter.createContext("/", exchange -> {
                cpuAtScrape.add(cpuSeconds(prometheus));
                byte[] page = next.next();
                exchange.sendResponseHeaders(200, page.length);
                exchange.getResponseBody().write(page);
                exchange.close();
            });
            exporter.start();
            List<Double> cpu = new ArrayList<>();
            while (cpu.size() < pages.size()) {
                cpu.add(requireNonNull(cpuAtScrape.poll(1, TimeUnit.MINUTES), "Prometheus does not scrape"));
            }
            checkItDidTheJob(port, spaces);
            double seconds =
                    (cpu.get(WARM_ROUNDS + ROUNDS) - cpu.get(WARM_ROUNDS)) / (ROUNDS * spaces * Rounds.AMPS / 1e6);
            print(
                    "Prometheus, a series per AMP",
                    "%.1f CPU s per million readings, %,d MiB",
                    seconds,
                    mebibytes(prometheus, "VmHWM"));
            return seconds;
        } finally {
            prometheus.destroyForcibly().waitFor();
            exporter.stop(0);
            Utils.delete(folder.toFile());
        }
    }

    private static Process start(Path folder, int port, int exporterPort) throws IOException {
        Files.writeString(folder.resolve("prometheus.yml"), CONFIG.formatted(exporterPort));
        try (InputStream rules = requireNonNull(PerAmpPrometheus.class.getResourceAsStream("/per-amp-rules.yml"))) {
            Files.copy(rules, folder.resolve("rules.yml"));
        }
        String address = "--web.listen-address=127.0.0.1:" + port;
        return Processes.start(
                new ProcessBuilder("prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data", address),
                folder);
    }

    private static void checkItDidTheJob(int port, int spaces) throws IOException, InterruptedException {
        String own = Processes.get(port, "/metrics");
        if (sum(own, "prometheus_rule_evaluation_failures_total")
                                + sum(own, "prometheus_rule_group_iterations_missed_total")
                        > 0
                || !Processes.get(port, "/api/v1/query?query=count(space:skew:ratio)")
                        .contains("\"" + spaces + "\"")) {
            throw new IllegalStateException("Prometheus did not keep up with its rules, so its cost is not known");
        }
    }

    private static byte[] page(Rounds rounds) {
        StringBuilder page = new StringBuilder();
        rounds.next(event -> {
            if (event.getEvent() instanceof SpaceSample sample) {
                String labels = "{system=\"%s\",database=\"%s\",kind=\"%s\""
                        .formatted(event.getSystem(), sample.getDatabase(), Names.label(sample.getKind()));
                page.append("space_limit_bytes" + labels + "} " + sample.getLimitBytes() + "\n");
                page.append("space_amp_limit_bytes" + labels + "} " + sample.getLimitBytes() / sample.getAmps() + "\n");
                page.append("space_amps" + labels + "} " + sample.getAmps() + "\n");
                Warehouse.readings(event)
                        .forEach(amp -> page.append("amp_used_bytes" + labels + ",amp=\"" + amp.getVproc() + "\"} "
                                + amp.getUsedBytes() + "\n"));
            }
        });
        return page.toString().getBytes(UTF_8);
    }
}
