package io.ampwatch.collector.teradata;

import io.ampwatch.cli.config.ConfigFile;
import io.ampwatch.cli.report.Replay;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.TableContract;
import io.ampwatch.schemas.refusals.BadUsage;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
import org.junit.jupiter.api.io.TempDir;

/** Polls a simulated Teradata over JDBC, round by round, into the real rules. */
abstract class PollingFixture {
    static final Instant START = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(9));
    static final Policy POLICY = new Policy(system -> DbsControl.DEFAULTS, List.of(), "");

    final Shop shop = new Shop(START);
    final List<Alert> alerts = new ArrayList<>();
    final List<Object> events = new ArrayList<>();
    final Replay replay = new Replay(POLICY, alerts::add);
    final MeterRegistry meters = new SimpleMeterRegistry();
    final Map<String, Poll> polls = new LinkedHashMap<>();
    SimulatedTeradata teradata;
    Link link;
    Predicate<Object> lost = event -> false;
    Duration eachStatement = Duration.ZERO;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws Exception {
        teradata = new SimulatedTeradata();
        shop.showIn(teradata, START);
        connect("");
    }

    @AfterEach
    void stop() throws SQLException {
        link.close();
        teradata.close();
    }

    Source source(String system) throws IOException {
        Path config = Files.writeString(folder.resolve("config"), "systems: [" + system + "]");
        return ConfigFile.read(config, Map.of()).sources().get(0);
    }

    void connect(String settings) throws Exception {
        connect(source(teradata.yaml("prod", settings)));
    }

    void connect(Source source) {
        if (link != null) {
            link.close();
        }
        SimulatedDriver.SENT.clear();
        link = new Link(new Logon(source), 10, () -> SimulatedDriver.SENT.size() * eachStatement.toNanos());
        Budget budget = new Budget(5);
        for (Lane lane : Lane.of(source, ToRules::new)) {
            lane.feeds()
                    .forEach(feed -> polls.put(
                            feed.getKey().name(),
                            new Poll(
                                    "prod",
                                    feed.getKey(),
                                    lane.out(),
                                    Duration.ofSeconds(feed.getValue()),
                                    START,
                                    budget,
                                    meters)));
        }
    }

    /** Like Kafka's producer, it reports a lost event only later. */
    private final class ToRules implements Outlet {
        private boolean failed;

        @Override
        public void space(SpaceEvent event) {
            Contract.check(event, Instant.now());
            deliver(event.getEvent(), () -> replay.space(event));
        }

        @Override
        public void table(TableEvent event) {
            TableContract.check(event, Instant.now());
            deliver(event.getEvent(), () -> replay.table(event));
        }

        @Override
        public void flush() {
            if (failed) {
                failed = false;
                throw new BadUsage("Kafka did not take every sample");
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

    static long sent(String text) {
        return SimulatedDriver.SENT.stream().filter(sql -> sql.contains(text)).count();
    }

    static Instant minute(int minute) {
        return START.plusSeconds(60L * minute);
    }

    void poll(int minute, String... feeds) {
        events.clear();
        (feeds.length == 0 ? polls.keySet() : List.of(feeds))
                .forEach(feed -> polls.get(feed).round(minute(minute), link));
    }

    <T> List<T> events(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    List<String> failedFeeds() {
        return meters.find("ampwatch.collector.rounds").tag("outcome", "failed").counters().stream()
                .filter(counter -> counter.count() > 0)
                .map(counter -> counter.getId().getTag("feed"))
                .toList();
    }
}
