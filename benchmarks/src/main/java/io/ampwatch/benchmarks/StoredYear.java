package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.mebibytes;
import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.print;
import static io.ampwatch.benchmarks.Results.spread;

import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.encoding.HistoryEvents;
import io.ampwatch.transport.kafka.Topic;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Memory, answers and disk with a year of history for 10,000 spaces of 1,000 AMPs, with the launcher's own settings. */
final class StoredYear {
    /** Live rounds are a minute apart by their own time, and none may be from the future. */
    private static final Duration HEAD_START = Duration.ofHours(1);

    private static final long MILLIS_A_ROUND = 20_000;
    private static final int SPACE_PAGES = 20;
    private static final List<String> SPANS = List.of("7d", "30d", "365d");
    private static final Pattern POINT = Pattern.compile("\"highBytes\"");

    /** Each of those spans has more. */
    private static final int LEAST_POINTS = 150;

    private final BrokerInstance service;
    private final Feeder live;
    private final Feeder past;
    private final PageTimer pager;
    private final Rounds rounds;
    private final List<String> databases = new ArrayList<>();
    private final Deque<Future<RecordMetadata>> lastBlock = new ArrayDeque<>();
    private final List<Long> alertMillis = new ArrayList<>();
    private long samples;
    private long lastRound;

    private StoredYear(BrokerInstance service, Feeder live, Feeder past, PageTimer pager, int spaces) {
        this.service = service;
        this.live = live;
        this.past = past;
        this.pager = pager;
        rounds = new Rounds(spaces, Rounds.AMPS, HEAD_START);
    }

    static void run(int spaces) throws Exception {
        try (BrokerInstance service = BrokerInstance.withAllRoles("");
                Feeder live = new Feeder(service, Topic.SPACE_TELEMETRY);
                Feeder past = new Feeder(service, Topic.HISTORY_EVENTS);
                PageTimer pager = new PageTimer(service)) {
            StoredYear year = new StoredYear(service, live, past, pager, spaces);
            year.load(spaces);
            year.openSpacePages();
            year.askForCapacity();
            print("peak resident memory", "%d MiB", mebibytes(service.process(), "VmHWM"));
            print("disk", "");
            DiskUse.of(service.dataDir());
        }
    }

    private void load(int spaces) throws Exception {
        long start = System.nanoTime();
        List<SpaceSample> first = liveRound();
        for (SpaceSample sample : first) {
            for (HistoryBlock block : PastPeriods.before(sample)) {
                lastBlock.clear();
                lastBlock.add(past.track(HistoryEvents.SERDE.encode(block)));
            }
            if (sample.getKind() == SpaceKind.PERM) {
                databases.add(sample.getDatabase());
            }
            keepLive();
        }
        while (!past.hasCommitted("history", lastBlock.element().get())) {
            keepLive();
            alertMillis.add(pager.page().join());
            service.pause(Duration.ofSeconds(2));
        }
        print("a year stored", "%,d periods in %d s", (long) spaces * PastPeriods.PERIODS, millisSince(start) / 1000);
        if (!alertMillis.isEmpty()) {
            print("  an alert meanwhile", "%s", spread(alertMillis));
        }
        service.awaitJudged(samples + alertMillis.size());
    }

    /** A space's page asks for its present and its past. Each space is asked for once, so no answer is in a cache. */
    private void openSpacePages() throws Exception {
        long start = System.nanoTime();
        while (points(service.get(history(databases.size() - 1, "365d"))) < LEAST_POINTS) {
            keepLive();
            service.pause(Duration.ofSeconds(1));
        }
        print("  in the console", "%d s later", millisSince(start) / 1000);
        for (int span = 0; span < SPANS.size(); span++) {
            List<Long> millis = new ArrayList<>();
            for (int page = 0; page < SPACE_PAGES; page++) {
                int space = (page * SPANS.size() + span) * databases.size() / (SPACE_PAGES * SPANS.size());
                long asked = System.nanoTime();
                service.get("/api/space" + query(space));
                String past = service.get(history(space, SPANS.get(span)));
                millis.add(millisSince(asked));
                require(points(past) >= LEAST_POINTS, past);
            }
            print("a space's page over " + SPANS.get(span), "%s", spread(millis));
        }
    }

    private void askForCapacity() throws Exception {
        long start = System.nanoTime();
        Path report = service.dataDir().resolveSibling("capacity.csv");
        Process command = service.command("capacity", "--format", "csv")
                .redirectOutput(report.toFile())
                .redirectError(Redirect.DISCARD)
                .start();
        require(command.waitFor() == 0 && Files.readAllLines(report).size() > databases.size(), "capacity has failed");
        print("ampwatch capacity", "%.1f s", millisSince(start) / 1000.0);
        start = System.nanoTime();
        for (String page = ""; !page.contains("MART_"); page = service.get("/api/capacity")) {
            require(millisSince(start) < Duration.ofMinutes(1).toMillis(), page);
            service.pause(Duration.ofMillis(100));
        }
        print("the console's capacity page, at first", "%.1f s", millisSince(start) / 1000.0);
    }

    private String history(int space, String length) {
        return "/api/space-history" + query(space) + "&length=" + length;
    }

    private String query(int space) {
        return "?system=" + Rounds.SYSTEM + "&kind=perm&database=" + databases.get(space);
    }

    private static long points(String answer) {
        return POINT.matcher(answer).results().count();
    }

    /** A quick error would flatter the figures. */
    private static void require(boolean answered, String otherwise) {
        if (!answered) {
            throw new IllegalStateException("No whole answer: " + otherwise);
        }
    }

    private void keepLive() {
        if (millisSince(lastRound) >= MILLIS_A_ROUND) {
            liveRound();
        }
    }

    private List<SpaceSample> liveRound() {
        List<SpaceSample> round = new ArrayList<>();
        rounds.next(event -> {
            live.send(event);
            if (event.getEvent() instanceof SpaceSample sample) {
                round.add(sample);
            }
        });
        samples += round.size();
        lastRound = System.nanoTime();
        return round;
    }
}
