package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.cpuSeconds;
import static io.ampwatch.benchmarks.Results.mebibytes;
import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.print;
import static io.ampwatch.benchmarks.Results.series;
import static io.ampwatch.benchmarks.Results.spread;
import static io.ampwatch.benchmarks.Results.sum;

import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.transport.kafka.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.RecordMetadata;

/** 50 systems of 2,000 AMPs on two streams instances: what a round costs, and how soon they recover. */
final class Fleet {
    private static final int SYSTEMS = 50;
    private static final int AMPS = 2000;

    /** The first creates the spaces, and the next ones warm the JVMs. */
    private static final int WARM_ROUNDS = 3;

    private static final int ROUNDS = 3;

    private final BrokerInstance broker;
    private final List<Instance> streams;
    private final Instance console;
    private final Feeder feeder;
    private final int spaces;
    private final Rounds rounds;

    private Fleet(BrokerInstance broker, List<Instance> streams, Instance console, Feeder feeder, int spaces) {
        this.broker = broker;
        this.streams = streams;
        this.console = console;
        this.feeder = feeder;
        this.spaces = spaces;
        rounds = new Rounds(spaces, AMPS);
    }

    /** With a tenth of so many spaces on each system, and then with all. */
    static void run(int spaces) throws Exception {
        measure(Math.max(1, spaces / 10));
        measure(spaces);
    }

    private static void measure(int spaces) throws Exception {
        print("spaces", "%,d on each system, %,d in all", spaces, spaces * SYSTEMS);
        try (BrokerInstance broker = BrokerInstance.withSinkAlone();
                Instance one = broker.join("streams");
                Instance other = broker.join("streams");
                Instance console = broker.join("console");
                Feeder feeder = new Feeder(broker, Topic.SPACE_TELEMETRY);
                PageTimer pager = new PageTimer(broker)) {
            for (Instance instance : List.of(one, other, console)) {
                instance.awaitReady();
            }
            Fleet fleet = new Fleet(broker, List.of(one, other), console, feeder, spaces);
            fleet.judge();
            fleet.scrape();
            fleet.recover(pager);
        }
    }

    private void judge() throws Exception {
        for (int round = 0; round < WARM_ROUNDS; round++) {
            round();
        }
        List<Instance> all = List.of(streams.get(0), streams.get(1), broker, console);
        List<Double> before =
                all.stream().map(instance -> cpuSeconds(instance.process())).toList();
        long start = System.nanoTime();
        for (int round = 0; round < ROUNDS; round++) {
            round();
        }
        print("  a round, made, sent and judged", "%.1f s", millisSince(start) / 1000.0 / ROUNDS);
        List<String> names = List.of("one streams instance", "the other", "the broker and the sink", "the console");
        for (int i = 0; i < all.size(); i++) {
            Instance instance = all.get(i);
            print(
                    "  " + names.get(i),
                    "%.1f CPU s a round, %d MiB at most, %s of disk",
                    (cpuSeconds(instance.process()) - before.get(i)) / ROUNDS,
                    mebibytes(instance.process(), "VmHWM"),
                    instance.disk());
        }
    }

    /** Every system gets the same figures, since making them would cost more than judging them. */
    private void round() throws Exception {
        List<SpaceEvent> events = new ArrayList<>();
        rounds.next(events::add);
        Map<String, Future<RecordMetadata>> last = new HashMap<>();
        for (SpaceEvent event : events) {
            for (int number = 0; number < SYSTEMS; number++) {
                String system = "system-" + number;
                last.put(system, feeder.track(system, Feeder.EVENTS.encode(new SpaceEvent(system, event.getEvent()))));
            }
        }
        for (Future<RecordMetadata> sent : last.values()) {
            feeder.awaitCommit(sent.get());
        }
    }

    private void scrape() throws IOException, InterruptedException {
        long judged = 0;
        for (Instance instance : streams) {
            long start = System.nanoTime();
            String metrics = instance.metrics();
            print("  a scrape", "%,d series in %.1f s", series(metrics, ""), millisSince(start) / 1000.0);
            judged += sum(metrics, "ampwatch_samples_total{outcome=\"judged\"");
        }
        // A task that moves to the other instance may judge some samples again.
        if (judged < (long) (WARM_ROUNDS + ROUNDS) * SYSTEMS * spaces) {
            throw new IllegalStateException("Only " + judged + " samples were judged");
        }
    }

    private void recover(PageTimer pager) throws IOException, InterruptedException {
        print("  a page", "%s", spread(pager.pages(10)));
        int paging = series(streams.get(0).metrics(), "system=\"" + Rounds.SYSTEM + '"') > 0 ? 0 : 1;
        streams.get(paging).kill();
        print("  from a dead instance to the next page", "%.1f s", pager.page().join() / 1000.0);

        streams.get(1 - paging).kill();
        long start = System.nanoTime();
        for (Instance instance : streams) {
            instance.startWithoutState();
        }
        CompletableFuture<Long> page = pager.page();
        for (Instance instance : streams) {
            instance.awaitReady();
        }
        print("  from wiped state on both to ready", "%.1f s", millisSince(start) / 1000.0);
        print("    and to the next page", "%.1f s", page.join() / 1000.0);
    }
}
