package io.ampwatch.benchmarks;

import io.ampwatch.schemas.TableContract;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;

/** One round of a million tables in a 512 MB heap, with space alerts timed before it and during it. */
public final class TableRound {
    private static final String SYSTEM = "simulated";
    private static final int WARM_UP_ALERTS = 100;
    private static final int IDLE_ALERTS = 50;

    private final RunningService service;
    private final KafkaProducer<String, SpecificRecord> pager;
    private int alerts;

    private TableRound(RunningService service, KafkaProducer<String, SpecificRecord> pager) {
        this.service = service;
        this.pager = pager;
    }

    public static void main(String[] args) throws Exception {
        try (RunningService service = new RunningService("-Xmx512m");
                KafkaProducer<String, SpecificRecord> pager = service.producer()) {
            new TableRound(service, pager).run(args.length == 0 ? TableContract.MAX_TABLES : Integer.parseInt(args[0]));
        }
    }

    private void run(int tables) throws Exception {
        List<Long> idle = new ArrayList<>();
        for (int i = 0; i < WARM_UP_ALERTS + IDLE_ALERTS; i++) {
            idle.add(timeAnAlert());
        }
        idle = idle.subList(WARM_UP_ALERTS, idle.size());

        long start = System.nanoTime();
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> sendRound(tables));
        List<Long> busy = new ArrayList<>();
        List<Long> scrapes = new ArrayList<>();
        long judgedAt = 0;
        String metrics = "";
        while (judgedAt == 0 || sum(metrics, "ampwatch_table_review_pending") > 0) {
            busy.add(timeAnAlert());
            service.pause(Duration.ofSeconds(1));
            long scrape = System.nanoTime();
            metrics = service.metrics();
            scrapes.add(millisSince(scrape));
            if (judgedAt == 0 && sum(metrics, "teradata_tables{") == tables) {
                sending.join();
                judgedAt = millisSince(start);
            }
        }
        long round = millisSince(start);

        print("tables judged", "%,d in %d s, and reviewed by %d s", tables, judgedAt / 1000, round / 1000);
        print("table alerts", "%,d", sum(metrics, "ampwatch_table_alerts"));
        print("peak resident memory", "%s, with the broker, in a 512 MB heap", service.peakMemory());
        print(
                "table series in /metrics",
                "%,d, of which %,d name a table",
                series(metrics, "_table"),
                series(metrics, "table=\""));
        print("scrape during the round", "%s", spread(scrapes));
        print("space alert when idle", "%s", spread(idle));
        print("space alert during the round", "%s", spread(busy));
        print("  median over idle median", "%.1f", (double) median(busy) / median(idle));
        print("  slowest over the round's time", "1/%d", round / Collections.max(busy));
        System.out.print(service.log()
                .lines()
                .filter(line -> line.contains("WARN"))
                .map(line -> line + "\n")
                .collect(Collectors.joining()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost reading would keep the round from ever being complete.
    private void sendRound(int tables) {
        Instant at = Instant.now();
        SimulatedTables simulated = new SimulatedTables();
        try (KafkaProducer<String, SpecificRecord> producer = service.producer()) {
            Stream.concat(
                            IntStream.range(0, tables).mapToObj(number -> simulated.reading(number, at)),
                            Stream.of(TableFeed.values())
                                    .map(feed -> new TableRoundEnd(feed, at, tables, false, 86_400)))
                    .forEach(event -> producer.send(
                            service.record(Topic.TABLE_TELEMETRY, SYSTEM, new TableEvent(SYSTEM, event))));
        }
    }

    /** From producing a sample at its limit, for the tables' own system, to the webhook's receiving the page. */
    private long timeAnAlert() throws Exception {
        String database = "FULL_" + alerts++ + "_";
        SpaceSample sample = SpaceSample.newBuilder()
                .setDatabase(database)
                .setKind(SpaceKind.PERM)
                .setSampledAt(Instant.now())
                .setAmps(2)
                .setLimitBytes(2000)
                .setUsedBytes(List.of(1000L, 0L))
                .build();
        long start = System.nanoTime();
        pager.send(service.record(Topic.TELEMETRY, SYSTEM, new SpaceEvent(SYSTEM, sample)))
                .get();
        service.awaitDelivery(database);
        return millisSince(start);
    }

    private static long sum(String metrics, String start) {
        return metrics.lines()
                .filter(line -> line.startsWith(start))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private static long series(String metrics, String text) {
        return metrics.lines()
                .filter(line -> !line.startsWith("#") && line.contains(text))
                .count();
    }

    private static String spread(List<Long> millis) {
        return "median " + median(millis) + " ms, slowest " + Collections.max(millis) + " ms, of " + millis.size();
    }

    private static long median(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    private static long millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1_000_000;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String name, String format, Object... values) {
        System.out.printf("%-32s %s%n", name, String.format(Locale.ROOT, format, values));
    }
}
