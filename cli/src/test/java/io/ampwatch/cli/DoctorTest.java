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
        assertThat(out.toString()).containsPattern("ok +space +\\d+ rows in [\\d.]+ s");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REVOKE SELECT ON DBC.IndicesV FROM ampwatch | 2 | GRANT SELECT ON DBC.IndicesV
            DELETE FROM DBC.QryLogV                     | 1 | BEGIN QUERY LOGGING ON ALL
            """)
    void aFaultIsPrintedWithItsCureAndSetsTheExitStatus(String harm, int status, String cure) throws Exception {
        teradata.sql(harm);

        assertThat(doctor(system("budgetPercent: 100"))).as(out.toString()).isEqualTo(status);
        assertThat(out.toString()).contains(cure).doesNotContain("hunter2");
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
