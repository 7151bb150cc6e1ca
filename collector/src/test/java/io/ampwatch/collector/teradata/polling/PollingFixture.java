package io.ampwatch.collector.teradata.polling;

import io.ampwatch.collector.teradata.Outlet;
import io.ampwatch.collector.teradata.Shop;
import io.ampwatch.collector.teradata.SimulatedDriver;
import io.ampwatch.collector.teradata.SimulatedTeradata;
import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.collector.teradata.feeds.Budget;
import io.ampwatch.collector.teradata.feeds.FeedGroup;
import io.ampwatch.collector.teradata.jdbc.Logon;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.TableContract;
import io.ampwatch.schemas.refusals.SendFailure;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Polls a simulated Teradata over JDBC, round by round, into the real rules. */
public abstract class PollingFixture {
    protected static final Instant START =
            Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(9));

    protected final Shop shop = new Shop(START);
    protected final List<Alert> alerts = new ArrayList<>();
    protected final List<Object> events = new ArrayList<>();
    private final Rules rules = new Rules(alerts::add);
    protected final MeterRegistry meters = new SimpleMeterRegistry();
    final Map<String, FeedPoller> polls = new LinkedHashMap<>();
    protected SimulatedTeradata teradata;
    protected TeradataSession session;
    protected Predicate<Object> lost = event -> false;
    Duration eachStatement = Duration.ZERO;

    @BeforeEach
    void start() throws Exception {
        teradata = new SimulatedTeradata();
        shop.showIn(teradata, START);
        connect(teradata.settings());
    }

    @AfterEach
    void stop() throws SQLException {
        session.close();
        teradata.close();
    }

    protected void connect(TeradataSettings settings) {
        connect(SimulatedTeradata.source("prod", settings));
    }

    protected void connect(Source source) {
        if (session != null) {
            session.close();
        }
        SimulatedDriver.SENT.clear();
        session =
                new TeradataSession(new Logon(source), 10, () -> SimulatedDriver.SENT.size() * eachStatement.toNanos());
        Budget budget = new Budget(5);
        for (FeedGroup group : FeedGroup.of(source, ToRules::new)) {
            for (FeedGroup.Member member : group.members()) {
                polls.put(member.name(), new FeedPoller("prod", member, group.out(), START, budget, meters));
            }
        }
    }

    /** Like Kafka's producer, it reports a lost event only later. */
    private final class ToRules implements Outlet {
        private boolean failed;

        @Override
        public void space(SpaceEvent event) {
            Contract.check(event, Instant.now());
            deliver(event.getEvent(), () -> rules.space(event));
        }

        @Override
        public void table(TableEvent event) {
            TableContract.check(event, Instant.now());
            deliver(event.getEvent(), () -> rules.table(event));
        }

        @Override
        public void flush() {
            if (failed) {
                failed = false;
                throw new SendFailure("Kafka did not take every sample");
            }
        }

        private void deliver(Object event, Runnable judge) {
            if (lost.test(event)) {
                failed = true;
            } else {
                events.add(event);
                judge.run();
            }
        }
    }

    protected static long sent(String text) {
        return SimulatedDriver.SENT.stream().filter(sql -> sql.contains(text)).count();
    }

    static Instant minute(int minute) {
        return START.plusSeconds(60L * minute);
    }

    protected void poll(int minute, String... feeds) {
        events.clear();
        (feeds.length == 0 ? polls.keySet() : List.of(feeds))
                .forEach(feed -> polls.get(feed).round(minute(minute), session));
    }

    protected <T> List<T> events(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    protected List<String> failedFeeds() {
        return meters.find("ampwatch.collector.rounds").tag("outcome", "failed").counters().stream()
                .filter(counter -> counter.count() > 0)
                .map(counter -> counter.getId().getTag("feed"))
                .toList();
    }
}
