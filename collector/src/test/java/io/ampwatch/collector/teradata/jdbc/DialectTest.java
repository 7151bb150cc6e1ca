package io.ampwatch.collector.teradata.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.teradata.jdbc.jdbc_4.TDResultSet;
import io.ampwatch.collector.teradata.Shop;
import io.ampwatch.collector.teradata.SimulatedDriver;
import io.ampwatch.collector.teradata.SimulatedTeradata;
import io.ampwatch.collector.teradata.polling.PollingFixture;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableReading;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.h2.tools.SimpleResultSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where Teradata and its driver differ from other databases. */
class DialectTest extends PollingFixture {
    private final TimeZone zoneOfJvm = TimeZone.getDefault();

    @AfterEach
    void restoreZone() {
        TimeZone.setDefault(zoneOfJvm);
    }

    @Test
    void theSimulatedSystemRefusesAReservedWordAsAName() {
        String summary = Query.SPACE_SUMMARY.statement(null);
        for (String word : List.of("Perm", "Spool", "Skew", "Count", "Date")) {
            assertThatThrownBy(() -> session.run(summary.replace("LimitAndUse", word), row -> {}))
                    .hasMessageContaining("'" + word.toUpperCase() + "' keyword");
        }
        assertThatThrownBy(() -> session.run("SELECT 1 FROM DBC.MapsV amp;", row -> {}))
                .hasMessageContaining("'AMP' keyword");
    }

    @Test
    void aColumnThatIsMissingFromAResultIsAnErrorAndNeverZero() {
        assertThatThrownBy(() -> session.run("SELECT MaxPerm FROM DBC.DiskSpaceV;", row -> row.count("CurrentPerm")))
                .hasMessage("the result has no column CurrentPerm");
        assertThatThrownBy(() -> session.read(Query.SPACE_SUMMARY, row -> row.number("PermSkew")))
                .hasMessage("the result has no column PermSkew");
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Paris,     Europe/Paris,     2025-07-01 12:00:00, 2025-07-01T10:00:00Z",
        "Europe/Paris,     Europe/Paris,     2025-01-15 12:00:00, 2025-01-15T11:00:00Z",
        "America/New_York, America/New_York, 2025-07-01 12:00:00, 2025-07-01T16:00:00Z",
        "Asia/Tokyo,       America/New_York, 2025-01-15 12:00:00, 2025-01-15T17:00:00Z",
        "America/New_York, Europe/Paris,     2025-07-01 12:00:00, 2025-07-01T10:00:00Z",
        // This time of day does not exist in the JVM's zone.
        "Europe/Paris,     Asia/Tokyo,       2025-03-30 02:30:00, 2025-03-29T17:30:00Z"
    })
    void aTimeIsReadInTheZoneOfTheSystemWhateverThatOfTheJvm(ZoneId jvm, ZoneId system, String shown, Instant meant)
            throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone(jvm));
        teradata.sql("UPDATE DBC.StatsV SET LastCollectTimeStamp = ?", shown);
        connect(SimulatedTeradata.source("prod", system, teradata.settings()));
        poll(0, "statistics");
        assertThat(events(TableReading.class).get(0).getStatistics())
                .extracting(Statistic::getCollectedAt)
                .containsOnly(meant);

        assertThat(fromRealDriver(Types.CHAR, shown, system).time("At", START)).isEqualTo(meant);
        Calendar calendar = Calendar.getInstance(TimeZone.getTimeZone(system));
        assertThat(TDResultSet.internalGetTimestamp(1, shown, calendar).toInstant())
                .as("the driver's own conversion, which is why times are read as text")
                .isNotEqualTo(meant);
        assertThatThrownBy(() -> fromRealDriver(Types.TIMESTAMP, shown, system).time("At", START))
                .hasMessageContaining("as text");
    }

    @Test
    void aTimeInTheRepeatedHourIsTheLatestThatHasPassed() throws SQLException {
        ResultRow row = fromRealDriver(Types.CHAR, "2025-10-26 02:30:00", ZoneId.of("Europe/Paris"));
        assertThat(row.time("At", Instant.parse("2025-10-26T01:05:00Z"))).isEqualTo("2025-10-26T00:30:00Z");
        assertThat(row.time("At", Instant.parse("2025-10-26T01:35:00Z"))).isEqualTo("2025-10-26T01:30:00Z");
    }

    @Test
    void spoolOfAProxyUserIsNotLeftoverUntilItsTrustedSessionHasGone() {
        teradata.sql("UPDATE DBC.DiskSpaceV SET CurrentSpool = MaxSpool / 3 WHERE DatabaseName = 'ETL'");
        teradata.sql("INSERT INTO SYSLIB.MonitorSession VALUES (1, 7, 'WEB', 8e8, 2e8, 1, 'ETL')");
        IntStream.range(0, 90).forEach(minute -> poll(minute, "sessions", "space"));
        assertThat(events(Sessions.class).get(0).getUsers())
                .contains(
                        new LoggedOn("ETL", new Session(1, 7L, 800_000_000L, 200_000_000L, 1), "WEB"),
                        new LoggedOn("WEB", null, null));
        assertThat(alerts).extracting(Alert::getRule).doesNotContain("leftover-spool");

        teradata.sql("DELETE FROM SYSLIB.MonitorSession WHERE SessionNo = 7");
        IntStream.range(90, 180).forEach(minute -> poll(minute, "sessions", "space"));
        assertThat(alerts).extracting(Alert::getRule).contains("leftover-spool");
    }

    @ParameterizedTest
    @CsvSource({
        "'ReqHotAmpSpool, ReqHotAmpSpoolId', 7, 0, -1",
        "'ReqHotAmpSpool, ReqHotAmpSpoolId, ProxyUserName', 7, 0, -1",
        "ProxyUserName, 8, 900, 3"
    })
    void sessionsLeaveOutOnlyWhatTheReleaseLacks(String lacking, long heaviest, long hotBytes, int hotAmp) {
        teradata.sql(
                "INSERT INTO SYSLIB.MonitorSession VALUES (1, 7, 'ETL', 9000, 200, 1, NULL), (1, 8, 'ETL', 1000, 900, 3, NULL)");
        teradata.sql("ALTER TABLE SYSLIB.MonitorSession DROP " + lacking);
        poll(0, "sessions");
        assertThat(events(Sessions.class).get(0).getUsers().get(1).getHeaviest())
                .extracting(Session::getSessionNo, Session::getHotAmpSpoolBytes, Session::getHotAmp)
                .containsExactly(heaviest, hotBytes, hotAmp);
    }

    @Test
    void profilesComeFromDbaseAndWithoutTheRightToThemAllElseIsStillKnown() throws Exception {
        teradata.sql("UPDATE DBC.Dbase SET ProfileName = 'BATCH' WHERE DatabaseName = 'ETL'");
        poll(0, "space");
        assertThat(holderOfEtl().getProfile()).isEqualTo("BATCH");

        SimulatedDriver.fault = sql -> {
            if (sql.contains("ProfileName")) {
                throw new SQLException("The user does not have SELECT access to DBC.Dbase.ProfileName", "42000", 3523);
            }
        };
        teradata.sql("UPDATE DBC.DiskSpaceV SET CurrentSpool = MaxSpool WHERE DatabaseName = 'ETL' AND Vproc = 1");
        connect(teradata.settings());
        poll(1);
        assertThat(failedFeeds()).isEmpty();
        assertThat(holderOfEtl()).isEqualTo(new Holder(HolderKind.USER, null, "DBC", 400 * Shop.GB));
        assertThat(alerts).anyMatch(alert -> alert.getReasons().contains("amp-hard-limit"));
    }

    private Holder holderOfEtl() {
        return events(SpaceSample.class).stream()
                .filter(sample -> sample.getDatabase().equals("ETL"))
                .findFirst()
                .orElseThrow()
                .getHolder();
    }

    /** Teradata sends a time as text, and the real driver converts that by the column's type. */
    private static ResultRow fromRealDriver(int type, String sent, ZoneId zone) throws SQLException {
        SimpleResultSet result = new SimpleResultSet();
        result.addColumn("At", type, 19, 0);
        result.addRow(TDResultSet.internalGetObject(null, 1, sent, type, type, "", Map.of()));
        return ResultRow.fetch(result, 1, Set.of(), zone).get(0);
    }
}
