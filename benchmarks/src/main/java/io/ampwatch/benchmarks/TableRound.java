package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.mebibytes;
import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.percentile;
import static io.ampwatch.benchmarks.Results.print;
import static io.ampwatch.benchmarks.Results.series;
import static io.ampwatch.benchmarks.Results.spread;
import static io.ampwatch.benchmarks.Results.sum;

import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One round of a million tables in a 512 MB heap, with space alerts timed before it and during it. */
final class TableRound {
    private static final int WARM_PAGES = 100;
    private static final int IDLE_PAGES = 50;

    private TableRound() {}

    static void run(int tables) throws Exception {
        try (BrokerInstance service = BrokerInstance.withAllRoles("-Xmx512m");
                Feeder feeder = new Feeder(service, Topic.TABLE_TELEMETRY);
                PageTimer pager = new PageTimer(service)) {
            pager.pages(WARM_PAGES);
            List<Long> idle = pager.pages(IDLE_PAGES);

            long start = System.nanoTime();
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> send(tables, feeder));
            List<Long> busy = new ArrayList<>();
            List<Long> scrapes = new ArrayList<>();
            long judgedAt = 0;
            String metrics = "";
            while (judgedAt == 0 || sum(metrics, "ampwatch_table_review_pending") > 0) {
                busy.add(pager.page().join());
                service.pause(Duration.ofSeconds(1));
                long scrape = System.nanoTime();
                metrics = service.metrics();
                scrapes.add(millisSince(scrape));
                if (judgedAt == 0 && sum(metrics, "teradata_tables{") == tables) {
                    sending.join();
                    judgedAt = millisSince(start);
                }
            }
            print(
                    "tables judged",
                    "%,d in %d s, and reviewed by %d s",
                    tables,
                    judgedAt / 1000,
                    millisSince(start) / 1000);
            print("table alerts", "%,d", sum(metrics, "ampwatch_table_alerts"));
            print(
                    "peak resident memory",
                    "%d MiB, with the broker, in a 512 MB heap",
                    mebibytes(service.process(), "VmHWM"));
            print(
                    "table series in /metrics",
                    "%,d, of which %,d name a table",
                    series(metrics, "_table"),
                    series(metrics, "table=\""));
            print("scrape during the round", "%s", spread(scrapes));
            print("space alert when idle", "%s", spread(idle));
            print("space alert during the round", "%s", spread(busy));
            print("  median over idle median", "%.1f", (double) percentile(busy, 50) / percentile(idle, 50));
        }
    }

    private static void send(int tables, Feeder feeder) {
        Instant at = Instant.now();
        SimulatedTables simulated = new SimulatedTables();
        Stream.concat(
                        IntStream.range(0, tables).mapToObj(number -> simulated.reading(number, at)),
                        Stream.of(TableFeed.values())
                                .map(feed -> new TableRoundEnd(feed, at, tables, false, 86_400, false)))
                .forEach(event -> feeder.send(new TableEvent(Rounds.SYSTEM, event)));
    }
}
