package io.ampwatch.collector.teradata.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.collector.teradata.Shop;
import io.ampwatch.collector.teradata.SimulatedTeradata;
import io.ampwatch.collector.teradata.jdbc.Query;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TeradataDoctorTest {
    private SimulatedTeradata teradata;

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

    private List<CheckResult> examine() {
        List<CheckResult> results = new ArrayList<>();
        TeradataDoctor.examine(
                SimulatedTeradata.source("prod", teradata.settings(null, 100, null)), true, results::add);
        return results;
    }

    @Test
    void aSoundShopPassesWithEveryFeedTimed() {
        List<CheckResult> results = examine();

        assertThat(results).allMatch(result -> result.outcome() == CheckResult.Outcome.OK);
        assertThat(results)
                .filteredOn(result -> result.finding().matches("\\d+ rows in [\\d.]+ s.*"))
                .extracting(CheckResult::subject)
                .containsExactly("space", "sessions", "errors", "counters", "tables", "statistics", "estimates");
        assertThat(results.toString())
                .contains("limit of all 3 databases (1 of them with a SKEW)", "Dbase lists 1 of the 1 users");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            REVOKE SELECT ON DBC.IndicesV FROM ampwatch          | FAIL | GRANT SELECT ON DBC.IndicesV TO "ampwatch"; Or turn it off
            REVOKE SELECT ON SYSLIB.MonitorSession FROM ampwatch | FAIL | GRANT MONSESSION TO "ampwatch";
            REVOKE SELECT ON DBC.Dbase FROM ampwatch             | FAIL | GRANT SELECT (DatabaseId, DatabaseName, ProfileName) ON DBC.Dbase TO "ampwatch";
            REVOKE SELECT ON DBC.TVM FROM ampwatch               | FAIL | GRANT SELECT (DatabaseId, TVMId, TVMName, TableKind) ON DBC.TVM TO "ampwatch"; Or turn
            DELETE FROM DBC.Dbase WHERE DatabaseName = 'ETL'     | WARN | Dbase lists 0 of the 1 users
            ALTER TABLE DBC.DiskSpaceV DROP SpoolSkew            | WARN | Add PermSkew, SpoolSkew and TempSkew
            DROP TABLE DBC.StatsV                                | FAIL | DBC.StatsV does not exist
            ALTER TABLE DBC.DiskSpaceV DROP PeakTemp             | FAIL | lacks a column
            ALTER USER ampwatch SET PASSWORD 'other'             | FAIL | the logon was rejected
            UPDATE DBC.DiskSpaceV SET MaxPerm = MaxPerm * (100 + PermSkew) / 100 | FAIL | with SKEW 20, has a limit of 40000000000 bytes
            UPDATE DBC.DiskSpaceV SET CurrentPerm = MaxPerm * 1.15 | WARN | global soft limit is at least 15%
            DELETE FROM DBC.QryLogV                              | WARN | BEGIN QUERY LOGGING ON ALL
            DELETE FROM DBC.ObjectUsage                          | WARN | WITH USECOUNT
            """)
    void eachFaultIsNamedWithItsCure(String harm, CheckResult.Outcome worst, String cure) {
        teradata.sql(harm);

        List<CheckResult> results = examine();

        assertThat(results.stream().map(CheckResult::outcome).max(Comparator.naturalOrder()))
                .as(results.toString())
                .contains(worst);
        assertThat(results.toString()).contains(cure).doesNotContain("hunter2", "GRANT SELECT ON DBC.Dbase");
    }

    @Test
    void doctorKnowsEveryGrantOfTheScriptWordForWord() {
        List<String> script = Query.GRANTS
                .text(null)
                .lines()
                .filter(line -> line.contains("GRANT "))
                .map(line -> line.replace("-- ", "").replace("ampwatch", "\"me\""))
                .toList();
        assertThat(Grant.all(null, "me").stream().map(Grant::sql).collect(Collectors.joining(" ")))
                .isEqualTo(String.join(" ", script));
    }
}
