package io.ampwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.cli.service.Ports;
import io.ampwatch.collector.teradata.Shop;
import io.ampwatch.collector.teradata.SimulatedTeradata;
import io.ampwatch.transport.testing.MockReceiver;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorTest {
    private final StringWriter out = new StringWriter();
    private SimulatedTeradata teradata;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws SQLException {
        teradata = new SimulatedTeradata();
        new Shop(Instant.now()).showIn(teradata, Instant.now());
        teradata.sql("INSERT INTO DBC.QryLogV (StartTime, ErrorCode) VALUES (NOW(), 0)");
    }

    @AfterEach
    void stop() throws SQLException {
        teradata.close();
    }

    private int doctor(String yaml, String... options) throws IOException {
        Path config =
                Files.writeString(folder.resolve("config"), yaml + "\nkafka: {embeddedPort: " + Ports.anyFree() + "}");
        return Main.run(
                new PrintWriter(out),
                new PrintWriter(out),
                Stream.concat(Stream.of("doctor", "--config=" + config), Stream.of(options))
                        .toArray(String[]::new));
    }

    private String system(String more) throws Exception {
        return "systems: [" + teradata.yaml("prod", more) + "]\n";
    }

    @Test
    void aSoundShopPassesWithEveryFeedTimedAndATestAlertArrives() throws Exception {
        try (MockReceiver hook = new MockReceiver()) {
            assertThat(doctor(system("budgetPercent: 100") + hook.yaml(), "--test-alert"))
                    .as(out.toString())
                    .isZero();
            assertThat(hook.alerts()).containsExactly("null firing critical", "null resolved critical");
        }
        assertThat(List.of("space", "sessions", "errors", "counters", "tables", "statistics", "estimates"))
                .allSatisfy(
                        feed -> assertThat(out.toString()).containsPattern("ok +" + feed + " +\\d+ rows in [\\d.]+ s"));
        assertThat(out.toString())
                .contains("limit of all 3 databases (1 of them with a SKEW)", "Dbase lists 1 of the 1 users");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            REVOKE SELECT ON DBC.IndicesV FROM ampwatch          | 2 |   GRANT SELECT ON DBC.IndicesV TO "ampwatch"; Or turn it off
            REVOKE SELECT ON SYSLIB.MonitorSession FROM ampwatch | 2 | GRANT MONSESSION TO "ampwatch";
            REVOKE SELECT ON DBC.Dbase FROM ampwatch             | 2 | GRANT SELECT (DatabaseId, DatabaseName, ProfileName) ON DBC.Dbase TO "ampwatch";
            REVOKE SELECT ON DBC.TVM FROM ampwatch               | 2 | GRANT SELECT (DatabaseId, TVMId, TVMName, TableKind) ON DBC.TVM TO "ampwatch"; Or turn
            DELETE FROM DBC.Dbase WHERE DatabaseName = 'ETL'     | 1 | Dbase lists 0 of the 1 users
            ALTER TABLE DBC.DiskSpaceV DROP SpoolSkew            | 1 | Add PermSkew, SpoolSkew and TempSkew
            DROP TABLE DBC.StatsV                                | 2 | DBC.StatsV does not exist
            ALTER TABLE DBC.DiskSpaceV DROP PeakTemp             | 2 | lacks a column
            ALTER USER ampwatch SET PASSWORD 'other'             | 2 | the logon was rejected
            UPDATE DBC.DiskSpaceV SET MaxPerm = MaxPerm * (100 + PermSkew) / 100 | 2 | with SKEW 20, has a limit of 40000000000 bytes
            UPDATE DBC.DiskSpaceV SET CurrentPerm = MaxPerm * 1.15 | 1 | global soft limit is at least 15%
            DELETE FROM DBC.QryLogV                              | 1 | BEGIN QUERY LOGGING ON ALL
            DELETE FROM DBC.ObjectUsage                          | 1 | WITH USECOUNT
            """)
    void eachFaultIsNamedWithItsCure(String harm, int status, String cure) throws Exception {
        teradata.sql(harm);
        assertThat(doctor(system("budgetPercent: 100"))).as(out.toString()).isEqualTo(status);
        assertThat(out.toString()).contains(cure).doesNotContain("hunter2", "GRANT SELECT ON DBC.Dbase");
    }

    @Test
    void aWrongTimeZoneAMissingDriverAndADeafReceiverAreFound() throws Exception {
        String systems = "systems: [" + teradata.yaml("a", "").replace("name: a", "name: a, timeZone: Asia/Tokyo")
                + ", {name: b, teradata: {url: 'jdbc:teradata://127.0.0.1', driverJar: none.jar}}]\n";
        try (MockReceiver hook = new MockReceiver()) {
            hook.status = () -> 403;
            assertThat(doctor(systems + hook.yaml(), "--test-alert", "--skip-tables"))
                    .isEqualTo(2);
        }
        assertThat(out.toString())
                .contains("timeZone is +09:00", "com.teradata.jdbc:terajdbc", "HTTP 403")
                .doesNotContain("statistics", "hunter2");
    }

    @Test
    void theSqlIsPrintedForTheSitesOwnViews() throws Exception {
        assertThat(doctor(system("viewsDatabase: MON"), "--sql")).isZero();
        assertThat(out.toString())
                .contains("FROM \"MON\".DiskSpaceV", "GRANT SELECT ON \"MON\".StatsV")
                .doesNotContain("DBC.");
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "TERADATA_URL",
            matches = ".+",
            disabledReason = "It needs a real Teradata: see docs/teradata.md.")
    void everyFeedAndAssumptionHoldsOnARealTeradata() throws IOException {
        String system = "systems: [{name: real, teradata: {url: '${TERADATA_URL}', driverJar: '${TERADATA_DRIVER}'}}]";
        assertThat(doctor(system)).as(out.toString()).isLessThan(2);
    }
}
