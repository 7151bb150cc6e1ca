package io.ampwatch.collector.teradata.jdbc;

import static io.ampwatch.collector.teradata.SimulatedTeradata.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.teradata.jdbc.TeraDriver;
import com.teradata.jdbc.URLParameters;
import io.ampwatch.collector.teradata.DiscardingOutlet;
import io.ampwatch.collector.teradata.SimulatedDriver;
import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.collector.teradata.polling.Collector;
import io.ampwatch.collector.teradata.polling.PollingFixture;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.TableReading;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Logons and statements that stall or are refused, and sends that fail. */
class PollingFaultsTest extends PollingFixture {
    private final CountDownLatch stall = new CountDownLatch(1);
    private final List<Throwable> fatal = new CopyOnWriteArrayList<>();

    @AfterEach
    void endStall() {
        stall.countDown();
        assertThat(fatal).isEmpty();
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aSystemThatAcceptsAndStaysSilentHoldsUpNeitherAnotherSystemNorTheEnd() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
            Logon hasty = realLogon(silent, "hasty", 1);
            Logon patient = realLogon(silent, "patient", 600);
            Logon sound = new Logon(source("prod", teradata.settings()));
            try (Collector collector = collect(patient, sound)) {
                await().until(() -> rounds("prod", "space", "done") > 0);
                assertThatThrownBy(hasty::open).as("the driver's own time-out").hasStackTraceContaining("timed out");
                assertThat(rounds("patient", "space", "failed"))
                        .as("still logging on")
                        .isZero();
            }
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("collector-patient"));
        }
    }

    @Test
    void aStalledLogonHoldsUpNoOtherFeedOfItsSystem() throws Exception {
        AtomicBoolean first = new AtomicBoolean(true);
        SimulatedDriver.fault = sql -> {
            if (first.getAndSet(false)) {
                stall.await();
            }
        };
        Logon logon = new Logon(source("prod", teradata.settings(null, null, 2)));
        Thread stalled = new Thread(() -> assertThatThrownBy(new TeradataSession(logon, 1, System::nanoTime)::connect));
        stalled.start();
        await().untilFalse(first);
        try (Collector collector = collect(logon)) {
            await().until(() -> rounds("prod", "space", "done") > 0 && rounds("prod", "sessions", "done") > 0);
        } finally {
            stalled.interrupt();
        }
    }

    @Test
    @Timeout(60)
    void aStalledPrepareIsGivenUpAndSuchSessionsDoNotPileUp() throws Exception {
        connect(teradata.settings(null, null, 1));
        SimulatedDriver.fault = sql -> {
            if (sql.contains("DBC.TVM")) {
                stall.await();
            }
        };
        poll(0, "counters", "statistics");
        assertThat(failedFeeds()).containsExactly("counters");
        assertThat(events(TableReading.class)).isNotEmpty();

        IntStream.range(1, 5).forEach(minute -> poll(minute, "counters"));
        assertThat(sent(SimulatedDriver.LOGON)).isEqualTo(2);
        stall.countDown();
        await().ignoreExceptions().pollInSameThread().until(() -> session.connect() != null);
    }

    @Test
    void aPasswordThatIsReportedAsExpiredAtLogonIsNotTriedAgain() {
        SimulatedDriver.logonWarning = new SQLWarning("User password has expired", "HY000", 3032);
        assertThatOneLogonIsTried();
    }

    @Test
    void aPasswordThatIsReportedAsExpiredByAStatementIsNotTriedAgain() {
        SimulatedDriver.fault = sql -> {
            if (!sql.equals(SimulatedDriver.LOGON)) {
                throw new SQLException("User password has expired", "HY000", 3032);
            }
        };
        assertThatOneLogonIsTried();
    }

    @Test
    void theRealDriverFindsOurDefaultsInTheUrlUnlessTheUserHasSetOthers() throws Exception {
        URLParameters ours = new URLParameters(parametersSent("", "").get(0));
        assertThat(List.of(ours.getLogonOrLoginTimeout(), ours.getTCP(), ours.getAccurateColumnNames()))
                .isEqualTo(List.of(60, "KEEPALIVE", true));
        URLParameters users = new URLParameters(parametersSent("/logon_timeout=7, TCP=NODELAY,COLUMN_NAME=OFF", "")
                .get(0));
        assertThat(List.of(users.getLogonOrLoginTimeout(), users.getTCP(), users.getAccurateColumnNames()))
                .isEqualTo(List.of(7, "NODELAY", false));
    }

    @Test
    void aDriverThatDoesNotKnowTheLogonTimeoutIsAskedWithoutIt() throws Exception {
        assertThat(parametersSent("", "LOGON_TIMEOUT"))
                .hasSize(2)
                .last()
                .asString()
                .doesNotContain("LOGON_TIMEOUT");
    }

    @Test
    void aFailedSendFailsItsOwnRoundWhichThenSendsNoEnd() {
        lost = event ->
                event instanceof SpaceSample sample && sample.getDatabase().equals("FINANCE");
        poll(0);
        assertThat(failedFeeds()).containsExactly("space");
        assertThat(events(RoundEnd.class)).isEmpty();

        lost = event -> false;
        poll(1, "space");
        assertThat(events(RoundEnd.class)).hasSize(1);
    }

    private void assertThatOneLogonIsTried() {
        IntStream.range(0, 3).forEach(this::poll);
        assertThat(sent(SimulatedDriver.LOGON)).isOne();
        assertThatThrownBy(session::connect).hasMessageContainingAll("not tried again", "expired");
    }

    /** Logs on through a driver that connects nowhere, and that has the real one refuse a parameter as unknown. */
    private List<String> parametersSent(String own, String unknown) throws Exception {
        List<String> sent = new ArrayList<>();
        Driver driver = SimulatedDriver.proxy(Driver.class, (proxy, method, args) -> {
            String parameters = ((String) args[0]).substring("jdbc:teradata://127.0.0.1/".length());
            sent.add(parameters);
            new URLParameters(unknown.isEmpty() ? parameters : parameters.replace(unknown, "UNHEARD_OF"));
            throw new SQLException("not connected");
        });
        Logon logon = new Logon(source("x", settings("jdbc:teradata://127.0.0.1" + own, null)), driver);
        assertThatThrownBy(logon::open).hasMessage("not connected");
        return sent;
    }

    private Logon realLogon(ServerSocket server, String name, int timeoutSeconds) throws Exception {
        String url = "jdbc:teradata://127.0.0.1/COP=OFF,SSLMODE=DISABLE,DBS_PORT=" + server.getLocalPort();
        return new Logon(source(name, settings(url, timeoutSeconds)), new TeraDriver());
    }

    private static TeradataSettings settings(String url, Integer timeoutSeconds) {
        return new TeradataSettings(url, "u", "p", null, null, null, timeoutSeconds, null, null);
    }

    private Collector collect(Logon... systems) {
        return new Collector(List.of(systems), DiscardingOutlet::new, () -> true, meters, fatal::add);
    }

    private double rounds(String system, String feed, String outcome) {
        return meters
                .find("ampwatch.collector.rounds")
                .tags("system", system, "feed", feed, "outcome", outcome)
                .counters()
                .stream()
                .mapToDouble(counter -> counter.count())
                .sum();
    }
}
