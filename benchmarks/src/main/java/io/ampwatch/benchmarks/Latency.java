package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.percentile;
import static io.ampwatch.benchmarks.Results.print;
import static io.ampwatch.benchmarks.Results.spread;

import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.transport.kafka.Topic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** How soon a critical alert reaches a webhook while the service judges 500 samples a second. */
final class Latency {
    private static final int SAMPLES_A_SECOND = 500;
    private static final int SAMPLES_A_PAGE = 103;
    private static final int WARM_PAGES = 150;
    private static final int PAGES = 500;

    private Latency() {}

    /** The samples never wait for a page, so a stall counts against every page that it holds up. */
    static void run() throws Exception {
        try (BrokerInstance service = BrokerInstance.withAllRoles("");
                Feeder feeder = new Feeder(service, Topic.SPACE_TELEMETRY);
                PageTimer pager = new PageTimer(service)) {
            Rounds rounds = new Rounds(SAMPLES_A_SECOND, Rounds.AMPS);
            Deque<SpaceEvent> due = new ArrayDeque<>();
            List<CompletableFuture<Long>> pages = new ArrayList<>();
            long start = System.nanoTime();
            long sent = 0;
            while (pages.size() < WARM_PAGES + PAGES) {
                if (due.isEmpty()) {
                    rounds.next(due::add);
                }
                LockSupport.parkNanos(start + sent * 1_000_000_000 / SAMPLES_A_SECOND - System.nanoTime());
                feeder.send(due.remove());
                if (++sent % SAMPLES_A_PAGE == 0) {
                    pages.add(pager.page());
                }
            }
            print("samples of 1,000 AMPs", "%.0f a second", 1000.0 * sent / millisSince(start));
            List<Long> millis =
                    pages.stream().skip(WARM_PAGES).map(CompletableFuture::join).toList();
            print("sample produced to webhook received", "p99 %d ms; %s", percentile(millis, 99), spread(millis));
        }
    }
}
