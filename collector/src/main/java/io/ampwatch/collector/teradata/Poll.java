package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.registry.RegistryOutage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One feed's rounds: when each is due, what it cost, and whether it worked. */
final class Poll {
    private static final Logger LOG = LoggerFactory.getLogger(Poll.class);

    /** A daily feed that failed does not wait a day. */
    private static final Duration LONGEST_RETRY = Duration.ofHours(1);

    private final String system;
    private final Feed feed;
    private final Duration shortest;
    private final Budget budget;
    private final Counter seconds;
    private final Counter rows;
    private final Counter done;
    private final Counter failed;
    private final Runnable unregister;
    private volatile Duration interval;
    private Instant due;
    /** The kind of the present fault, without its numbers; empty while there is none. */
    private String fault = "";

    Poll(String system, Feed feed, Duration shortest, Instant first, Budget budget, MeterRegistry meters) {
        this.system = system;
        this.feed = feed;
        this.shortest = shortest;
        this.budget = budget;
        interval = shortest;
        due = first;
        Tags tags = Tags.of("system", system, "feed", feed.name());
        seconds = counter("query.seconds", "Time spent in queries on Teradata.", tags, meters);
        rows = counter("rows", "Rows read from Teradata.", tags, meters);
        done = counter("rounds", "Rounds that were done, or failed.", tags.and("outcome", "done"), meters);
        failed = counter("rounds", "Rounds that were done, or failed.", tags.and("outcome", "failed"), meters);
        Gauge gauge = Gauge.builder("ampwatch.collector.interval.seconds", () -> interval.toSeconds())
                .description("The time between two rounds, which the budget may have stretched.")
                .tags(tags)
                .register(meters);
        unregister = () -> meters.remove(gauge);
    }

    Instant due() {
        return due;
    }

    void end() {
        unregister.run();
    }

    /** Kafka or the registry being away fails a round as Teradata would. */
    void round(Instant at, Link link) {
        Duration spent = link.spent();
        long read = link.rowsRead();
        Optional<Feed.Ending> ending = Optional.empty();
        try {
            ending = Optional.of(feed.read(at, link));
        } catch (SQLException | Refusal | RegistryOutage e) {
            fail(link.describe(e));
        }
        Duration cost = link.spent().minus(spent);
        seconds.increment(cost.toNanos() / 1e9);
        rows.increment((double) (link.rowsRead() - read));
        interval = feed.interval(
                cost, budget, ending.isPresent() ? shortest : Collections.min(List.of(shortest, LONGEST_RETRY)));
        due = at.plus(interval);
        ending.ifPresent(end -> announce(end, interval.plus(feed.nextCost(cost)), link));
    }

    private void announce(Feed.Ending ending, Duration untilNextEnd, Link link) {
        try {
            ending.announce((int) Math.min(Integer.MAX_VALUE, untilNextEnd.toSeconds()));
        } catch (Refusal | RegistryOutage e) {
            fail(link.describe(e));
            return;
        }
        done.increment();
        if (!fault.isEmpty()) {
            LOG.info("The {} feed of {} works again.", feed.name(), system);
        }
        fault = "";
    }

    private void fail(String cause) {
        failed.increment();
        String kind = "-" + cause.replaceAll("\\d", "");
        if (!kind.equals(fault) && !Thread.currentThread().isInterrupted()) {
            LOG.warn("The {} feed of {} fails: {}. 'ampwatch doctor' says how to mend it.", feed.name(), system, cause);
        }
        fault = kind;
    }

    private static Counter counter(String name, String help, Tags tags, MeterRegistry meters) {
        return Counter.builder("ampwatch.collector." + name)
                .description(help)
                .tags(tags)
                .register(meters);
    }
}
