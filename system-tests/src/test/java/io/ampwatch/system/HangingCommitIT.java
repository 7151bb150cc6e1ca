package io.ampwatch.system;

import static io.ampwatch.system.Product.PATIENTLY;

import io.ampwatch.transport.kafka.Cluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Kafka goes out of reach for longer than a commit may take, so that nobody knows what has become of it. */
@Tag("slow")
class HangingCommitIT {
    private static final int OUTAGES = 4;
    private static final int ROUNDS_PER_PHASE = 16;
    private static final Duration ROUND = Duration.ofMillis(500);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    void noStateIsLostAndNoInputIsJudgedTwice() throws Exception {
        try (Link link = new Link()) {
            List<Broker> brokers = Broker.three(folder, List.of(link));
            String yaml = "kafka: {bootstrapServers: '%s', properties: {max.block.ms: '2000'}}"
                    .formatted(brokers.get(0).addressThrough(link));
            try (Broker first = brokers.get(0);
                    Broker second = brokers.get(1);
                    Broker third = brokers.get(2);
                    Product streams = new Product(Files.createDirectory(folder.resolve("streams")), yaml)) {
                for (Broker broker : List.of(first, second, third)) {
                    broker.start();
                }
                PATIENTLY.until(() -> first.ailment().isEmpty());
                streams.start("run", "--roles", "streams");
                Verdicts verdicts = new Verdicts(new Workload(1), new Cluster(first.address()), List.of(streams));
                for (int outage = 0; outage < OUTAGES; outage++) {
                    play(verdicts);
                    link.set(Link.State.CUT);
                    play(verdicts);
                    link.set(Link.State.WORKING);
                    verdicts.awaitEachSeriesOnOneInstance();
                }
                verdicts.compareWithAnUndisturbedRun(folder.resolve("undisturbed"));
            }
        }
    }

    private static void play(Verdicts verdicts) throws Exception {
        try (KafkaProducer<String, byte[]> producer = Workload.producer(verdicts.cluster())) {
            for (int round = 0; round < ROUNDS_PER_PHASE; round++) {
                Thread.sleep(ROUND.toMillis());
                verdicts.workload().play(verdicts.cluster(), producer);
            }
        }
    }
}
