package io.ampwatch.collector.teradata.polling;

import io.ampwatch.collector.FeedMeters;
import io.ampwatch.collector.teradata.Outlet;
import io.ampwatch.collector.teradata.feeds.Budget;
import io.ampwatch.collector.teradata.feeds.Feed;
import io.ampwatch.collector.teradata.feeds.FeedGroup;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.refusals.SendFailure;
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

/** Runs one feed's rounds, works out when the next is due, and records their cost and outcome. */
final class FeedPoller {
    private static final Logger LOG = LoggerFactory.getLogger(FeedPoller.class);

    /** A daily feed that failed does not wait a day. */
    private static final Duration LONGEST_RETRY = Duration.ofHours(1);

    /** How soon a feed that wanted no round is asked again. */
    private static final Duration RECHECK = Duration.ofSeconds(1);

    private final String system;
    private final String name;
    private final Feed feed;
    private final Outlet out;
    private final Duration shortest;
    private final Budget budget;
    private final FeedMeters meters;
    private Instant due;
    /** The kind of the present fault, without its numbers; empty while there is none. */
    private String fault = "";

    FeedPoller(String system, FeedGroup.Member member, Outlet out, Instant first, Budget budget, MeterRegistry meters) {
        this.system = system;
        name = member.name();
        feed = member.feed();
        this.out = out;
        shortest = Duration.ofSeconds(member.intervalSeconds());
        this.budget = budget;
        due = first;
        this.meters = new FeedMeters(system, name, shortest, meters);
    }

    Instant due() {
        return due;
    }

    void end() {
        meters.close();
    }

    /** An outage of Kafka or the registry fails a round just as one of Teradata does. */
    void round(Instant at, TeradataSession session) {
        if (!feed.wantsRound(at)) {
            due = at.plus(RECHECK);
            return;
        }
        Duration spent = session.spent();
        long read = session.rowsRead();
        Optional<Feed.Ending> ending = Optional.empty();
        try {
            ending = Optional.of(readAndDeliver(at, session));
        } catch (SQLException | SendFailure | RegistryOutage e) {
            fail(session.describe(e));
        }
        Duration cost = session.spent().minus(spent);
        Duration interval = feed.interval(
                cost, budget, ending.isPresent() ? shortest : Collections.min(List.of(shortest, LONGEST_RETRY)));
        meters.cost(cost, session.rowsRead() - read, interval);
        due = at.plus(interval);
        ending.ifPresent(end -> announce(end, interval.plus(feed.nextCost(cost)), session));
    }

    /** The outlet is flushed even after a failure, so that no failed send is left over for another round. */
    private Feed.Ending readAndDeliver(Instant at, TeradataSession session) throws SQLException {
        try {
            return feed.read(at, session);
        } finally {
            out.flush();
        }
    }

    private void announce(Feed.Ending ending, Duration untilNextEnd, TeradataSession session) {
        try {
            ending.announce((int) Math.min(Integer.MAX_VALUE, untilNextEnd.toSeconds()));
            out.flush();
        } catch (SendFailure | RegistryOutage e) {
            fail(session.describe(e));
            return;
        }
        meters.done();
        if (!fault.isEmpty()) {
            LOG.info("The {} feed of {} works again.", name, system);
        }
        fault = "";
    }

    private void fail(String cause) {
        meters.failed();
        String kind = "-" + cause.replaceAll("\\d", "");
        if (!kind.equals(fault) && !Thread.currentThread().isInterrupted()) {
            LOG.warn("The {} feed of {} fails: {}. 'ampwatch doctor' says how to mend it.", name, system, cause);
        }
        fault = kind;
    }
}
