package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.mebibytes;
import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.print;
import static io.ampwatch.benchmarks.Results.series;
import static io.ampwatch.benchmarks.Results.spread;

import io.ampwatch.transport.kafka.Topic;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Memory and /metrics with 10,000 spaces of 1,000 AMPs, judged flat out, with the launcher's own settings. */
final class Soak {
    private static final int SPACES = 10_000;
    private static final int ROUNDS_A_SCRAPE = 10;
    private static final int PARTS = 10;
    private static final int PAGES = 50;

    private Soak() {}

    static void run(int count) throws Exception {
        try (BrokerInstance service = BrokerInstance.withAllRoles("");
                Feeder feeder = new Feeder(service, Topic.SPACE_TELEMETRY);
                PageTimer pager = new PageTimer(service)) {
            Rounds rounds = new Rounds(SPACES, Rounds.AMPS);
            Deque<Future<RecordMetadata>> sent = new ArrayDeque<>();
            long[] resident = new long[PARTS];
            List<Long> scrapes = new ArrayList<>();
            long start = System.nanoTime();
            for (int round = 0; round < count; round++) {
                // The service works on the last round while this one is made, and is never more than two behind.
                Optional<Future<RecordMetadata>> last = Optional.ofNullable(sent.peekLast());
                sent.clear();
                rounds.next(event -> sent.add(feeder.track(Feeder.EVENTS.encode(event))));
                if (round % ROUNDS_A_SCRAPE == ROUNDS_A_SCRAPE - 1) {
                    scrapes.add(scrape(service));
                }
                if (last.isPresent()) {
                    feeder.awaitCommit(last.get().get());
                }
                resident[round * PARTS / count] =
                        Math.max(resident[round * PARTS / count], mebibytes(service.process(), "VmRSS"));
            }
            service.awaitJudged((long) count * SPACES);
            print("rounds of 10,000 spaces", "%,d in %d s", count, millisSince(start) / 1000);
            print("resident memory, by tenth of the run", "%s MiB", Arrays.toString(resident));
            print("  its peak", "%d MiB", mebibytes(service.process(), "VmHWM"));
            print("data folder", "%s", service.disk());
            if (!scrapes.isEmpty()) {
                print("/metrics while judging flat out", "%s", spread(scrapes));
            }
            scrapeWhilePaging(service, pager);
        }
    }

    private static void scrapeWhilePaging(BrokerInstance service, PageTimer pager) throws Exception {
        pager.pages(PAGES);
        print("a page, with no scrape", "%s", spread(pager.pages(PAGES)));
        FutureTask<List<Long>> pages = new FutureTask<>(() -> pager.pages(PAGES));
        new Thread(pages).start();
        List<Long> scrapes = new ArrayList<>();
        while (!pages.isDone()) {
            scrapes.add(scrape(service));
        }
        print("a page, with scrapes end to end", "%s", spread(pages.get()));
        print("  those scrapes", "%s; %,d series", spread(scrapes), series(service.metrics(), ""));
    }

    private static long scrape(BrokerInstance service) throws IOException, InterruptedException {
        long start = System.nanoTime();
        service.metrics();
        return millisSince(start);
    }
}
