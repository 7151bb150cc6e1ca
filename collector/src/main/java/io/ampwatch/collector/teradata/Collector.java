package io.ampwatch.collector.teradata;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.registry.RegistryOutage;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls systems until it is closed, with a thread and a session for each {@link Lane}. */
public final class Collector implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Collector.class);
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final Map<Thread, Link> lanes = new HashMap<>();
    private final MeterRegistry meters;
    private final Consumer<Throwable> onFatal;
    private volatile boolean closed;

    public Collector(List<Logon> systems, Events out, MeterRegistry meters, Consumer<Throwable> onFatal) {
        this.meters = meters;
        this.onFatal = onFatal;
        for (Logon logon : systems) {
            Source source = logon.source();
            Budget budget = new Budget(source.settings().budgetPercent());
            CountDownLatch spaceWasTried = new CountDownLatch(1);
            for (Lane lane : Lane.of(source, out)) {
                Link link = new Link(logon, lane.timeoutSeconds(), System::nanoTime);
                Thread thread = new Thread(
                        () -> run(source.system(), lane, link, budget, spaceWasTried),
                        "collector-" + source.system() + "-" + lane.name());
                // A driver that hangs must not keep the process alive.
                thread.setDaemon(true);
                lanes.put(thread, link);
            }
        }
        lanes.keySet().forEach(Thread::start);
    }

    @Override
    public void close() {
        closed = true;
        lanes.forEach((thread, link) -> {
            thread.interrupt();
            link.cancel();
        });
        long deadline = System.nanoTime() + GRACE.toNanos();
        try {
            for (Thread thread : lanes.keySet()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The other lanes wait for the first round of space, since an abort counts only for a space that is known. */
    private void run(String system, Lane lane, Link link, Budget budget, CountDownLatch spaceWasTried) {
        boolean space = lane.name().equals("space");
        List<Poll> polls = new ArrayList<>();
        try (link) {
            if (!space) {
                spaceWasTried.await();
            }
            Instant start = now();
            lane.feeds().forEach(feed -> {
                introduce(feed.getKey(), feed.getValue() > 0, start.minusMillis(1));
                if (feed.getValue() > 0) {
                    polls.add(new Poll(
                            system, feed.getKey(), Duration.ofSeconds(feed.getValue()), start, budget, meters));
                }
            });
            while (!closed && !polls.isEmpty()) {
                Poll next = Collections.min(polls, Comparator.comparing(Poll::due));
                TimeUnit.MILLISECONDS.sleep(Duration.between(now(), next.due()).toMillis());
                next.round(now(), link);
                spaceWasTried.countDown();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            if (!closed) {
                onFatal.accept(e);
            }
        } finally {
            polls.forEach(Poll::end);
        }
    }

    private static void introduce(Feed feed, boolean on, Instant at) {
        try {
            if (on) {
                feed.turnOn(at);
            } else {
                feed.turnOff(at);
            }
        } catch (Refusal | RegistryOutage e) {
            LOG.warn("The {} feed could not be announced: {}.", feed.name(), e.getMessage());
        }
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
