package io.ampwatch.collector.teradata;

import io.ampwatch.collector.FeedMeters;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.transport.registry.RegistryOutage;
import io.micrometer.core.instrument.MeterRegistry;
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

    /** How soon a feed that wanted no round is asked again. */
    private static final Duration RECHECK = Duration.ofSeconds(1);

    private final String system;
    private final Feed feed;
    private final Outlet out;
    private final Duration shortest;
    private final Budget budget;
    private final FeedMeters meters;
    private Instant due;
    /** The kind of the present fault, without its numbers; empty while there is none. */
    private String fault = "";

    Poll(String system, Feed feed, Outlet out, Duration shortest, Instant first, Budget budget, MeterRegistry meters) {
        this.system = system;
        this.feed = feed;
        this.out = out;
        this.shortest = shortest;
        this.budget = budget;
        due = first;
        this.meters = new FeedMeters(system, feed.name(), shortest, meters);
    }

    Instant due() {
        return due;
    }

    void end() {
        meters.close();
    }

    /** Kafka or the registry being away fails a round as Teradata would. */
    void round(Instant at, Link link) {
        if (!feed.wantsRound(at)) {
            due = at.plus(RECHECK);
            return;
        }
        Duration spent = link.spent();
        long read = link.rowsRead();
        Optional<Feed.Ending> ending = Optional.empty();
        try {
            ending = Optional.of(readAndDeliver(at, link));
        } catch (SQLException | Refusal | RegistryOutage e) {
            fail(link.describe(e));
        }
        Duration cost = link.spent().minus(spent);
        Duration interval = feed.interval(
                cost, budget, ending.isPresent() ? shortest : Collections.min(List.of(shortest, LONGEST_RETRY)));
        meters.cost(cost, link.rowsRead() - read, interval);
        due = at.plus(interval);
        ending.ifPresent(end -> announce(end, interval.plus(feed.nextCost(cost)), link));
    }

    /** The outlet is flushed even after a failure, so that no failed send is left over for another round. */
    private Feed.Ending readAndDeliver(Instant at, Link link) throws SQLException {
        try {
            return feed.read(at, link);
        } finally {
            out.flush();
        }
    }

    private void announce(Feed.Ending ending, Duration untilNextEnd, Link link) {
        try {
            ending.announce((int) Math.min(Integer.MAX_VALUE, untilNextEnd.toSeconds()));
            out.flush();
        } catch (Refusal | RegistryOutage e) {
            fail(link.describe(e));
            return;
        }
        meters.done();
        if (!fault.isEmpty()) {
            LOG.info("The {} feed of {} works again.", feed.name(), system);
        }
        fault = "";
    }

    private void fail(String cause) {
        meters.failed();
        String kind = "-" + cause.replaceAll("\\d", "");
        if (!kind.equals(fault) && !Thread.currentThread().isInterrupted()) {
            LOG.warn("The {} feed of {} fails: {}. 'ampwatch doctor' says how to mend it.", feed.name(), system, cause);
        }
        fault = kind;
    }
}
