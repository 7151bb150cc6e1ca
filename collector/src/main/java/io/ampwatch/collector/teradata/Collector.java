package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.transport.registry.RegistryOutage;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls systems until it is closed, with a thread and a session for each {@link Lane}. */
public final class Collector implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Collector.class);
    private static final Duration GRACE = Duration.ofSeconds(3);
    private static final Duration LEASE_RECHECK = Duration.ofMillis(200);

    private final List<Thread> threads = new ArrayList<>();
    private final BooleanSupplier leased;
    private final MeterRegistry meters;
    private final Consumer<Throwable> onFatal;
    private volatile boolean closed;

    /**
     * Starts polling.
     *
     * @param leased whether this instance is still the one to poll; while it is false, no round begins
     */
    public Collector(
            List<Logon> systems,
            Supplier<Outlet> outlets,
            BooleanSupplier leased,
            MeterRegistry meters,
            Consumer<Throwable> onFatal) {
        this.leased = leased;
        this.meters = meters;
        this.onFatal = onFatal;
        for (Logon logon : systems) {
            Source source = logon.source();
            Budget budget = new Budget(source.settings().budgetPercent());
            for (Lane lane : Lane.of(source, outlets)) {
                Thread thread =
                        new Thread(() -> run(logon, lane, budget), "collector-" + source.system() + "-" + lane.name());
                thread.setDaemon(true);
                threads.add(thread);
            }
        }
        threads.forEach(Thread::start);
    }

    @Override
    public void close() {
        closed = true;
        threads.forEach(Thread::interrupt);
        long deadline = System.nanoTime() + GRACE.toNanos();
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Logon logon, Lane lane, Budget budget) {
        String system = logon.source().system();
        List<Poll> polls = new ArrayList<>();
        try (Link link = new Link(logon, lane.timeoutSeconds(), System::nanoTime)) {
            Instant start = now();
            for (Map.Entry<Feed, Integer> feed : lane.feeds()) {
                Duration interval = Duration.ofSeconds(feed.getValue());
                introduce(system, feed.getKey(), !interval.isZero(), lane.out(), start.minusMillis(1));
                if (!interval.isZero()) {
                    polls.add(new Poll(system, feed.getKey(), lane.out(), interval, start, budget, meters));
                }
            }
            while (!closed && !polls.isEmpty()) {
                Poll next = Collections.min(polls, Comparator.comparing(Poll::due));
                TimeUnit.MILLISECONDS.sleep(Duration.between(now(), next.due()).toMillis());
                if (leased.getAsBoolean()) {
                    next.round(now(), link);
                } else {
                    TimeUnit.MILLISECONDS.sleep(LEASE_RECHECK.toMillis());
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            if (!closed) {
                onFatal.accept(e);
            }
        } finally {
            polls.forEach(Poll::end);
        }
    }

    private static void introduce(String system, Feed feed, boolean on, Outlet out, Instant at) {
        try {
            if (on) {
                feed.turnOn(at);
            } else {
                feed.turnOff(at);
            }
            out.flush();
        } catch (Refusal | RegistryOutage e) {
            LOG.warn("The {} feed of {} could not be announced: {}.", feed.name(), system, e.getMessage());
        }
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
