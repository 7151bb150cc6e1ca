package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.cpuSeconds;
import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.percentile;
import static io.ampwatch.benchmarks.Results.print;

import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.clients.producer.RecordMetadata;

/** What an AMP reading costs AmpWatch, a consumer that only decodes it, and Prometheus. */
final class CostPerReading {
    private static final int SPACES = 500;
    private static final int WARM_PASSES = 4;
    private static final int PASSES = 5;
    private static final int VECTOR_ROUNDS = 100;

    /** Seconds for a million readings. */
    private record Pass(double cpu, double wall, double decoding) {}

    private final BrokerInstance service;
    private final Rounds rounds = new Rounds(SPACES, Rounds.AMPS);
    private long samples;

    private CostPerReading(BrokerInstance service) {
        this.service = service;
    }

    static void run() throws Exception {
        Pass vectors;
        Pass singles;
        try (BrokerInstance service = BrokerInstance.withAllRoles("")) {
            CostPerReading cost = new CostPerReading(service);
            vectors = cost.measure(Topic.SPACE_TELEMETRY, VECTOR_ROUNDS);
            singles = cost.measure(Topic.AMP_READINGS, 1);
            cost.idle("AmpWatch with no input", Duration.ofSeconds(20));
            service.pause(Duration.ofSeconds(100));
            cost.idle("  in the third minute of that", Duration.ofMinutes(1));
        }
        print("vectors over the decode-only consumer", "%.2f of its throughput", vectors.decoding() / vectors.wall());
        double prometheus = PerAmpPrometheus.cpuSecondsPerMillion(SPACES);
        print("vectors over Prometheus", "1/%.0f of its CPU", prometheus / vectors.cpu());
        print("a record per AMP over Prometheus", "%.2f of its CPU", singles.cpu() / prometheus);
    }

    private void idle(String name, Duration time) throws Exception {
        double before = cpuSeconds(service.process());
        service.pause(time);
        print(name, "%.1f%% of a core", 100 * (cpuSeconds(service.process()) - before) / time.toSeconds());
    }

    private Pass measure(Topic topic, int roundsEach) throws Exception {
        List<Pass> all = new ArrayList<>();
        double bytes;
        try (Feeder feeder = Feeder.ofBacklogs(service, topic);
                DecodeOnly consumer = new DecodeOnly(service.cluster())) {
            for (int pass = 0; pass < WARM_PASSES + PASSES; pass++) {
                all.add(pass(feeder, consumer, encode(topic, roundsEach), roundsEach * SPACES * Rounds.AMPS / 1e6));
            }
            bytes = feeder.bytesSent() / all.size() / roundsEach / SPACES / Rounds.AMPS;
        }
        service.awaitJudged(samples);
        List<Pass> passes = all.subList(WARM_PASSES, all.size());
        List<Double> cpu = passes.stream().map(Pass::cpu).toList();
        Pass median = new Pass(median(passes, Pass::cpu), median(passes, Pass::wall), median(passes, Pass::decoding));
        print(
                topic == Topic.SPACE_TELEMETRY ? "AmpWatch, vectors" : "AmpWatch, a record per AMP",
                "%.3f CPU s per million readings (%.3f to %.3f), %.2f million a second",
                median.cpu(),
                Collections.min(cpu),
                Collections.max(cpu),
                1 / median.wall());
        print("  a consumer that only decodes them", "%.2f million a second", 1 / median.decoding());
        print("  in Kafka", "%.1f bytes a reading", bytes);
        return median;
    }

    /** Encodes the records ahead of time, so that the simulator does not compete for the cores. */
    private List<byte[]> encode(Topic topic, int count) {
        List<byte[]> records = new ArrayList<>();
        for (int round = 0; round < count; round++) {
            rounds.next(event -> {
                if (topic == Topic.AMP_READINGS && event.getEvent() instanceof SpaceSample) {
                    Warehouse.readings(event).map(Feeder.EVENTS::encode).forEach(records::add);
                } else {
                    records.add(Feeder.EVENTS.encode(event));
                }
            });
        }
        samples += (long) count * SPACES;
        return records;
    }

    /** CPU counts from the first write. Time counts from when the backlog can be read, as it does for the consumer. */
    private Pass pass(Feeder feeder, DecodeOnly consumer, List<byte[]> records, double millions) throws Exception {
        double before = cpuSeconds(service.process());
        List<RecordMetadata> ends = feeder.backlog(records);
        long start = System.nanoTime();
        feeder.awaitCommit(ends.get(1));
        double wall = millisSince(start) / 1000.0;
        // The console and the sink come after the commit.
        service.pause(Duration.ofMillis(500));
        double cpu = cpuSeconds(service.process()) - before;
        return new Pass(cpu / millions, wall / millions, consumer.seconds(ends.get(0), ends.get(1)) / millions);
    }

    private static double median(List<Pass> passes, Function<Pass, Double> figure) {
        return percentile(passes.stream().map(figure).toList(), 50);
    }
}
