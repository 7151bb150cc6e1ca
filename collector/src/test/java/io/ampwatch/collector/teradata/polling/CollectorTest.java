package io.ampwatch.collector.teradata.polling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.ampwatch.collector.exports.Exports;
import io.ampwatch.collector.exports.values.ExportContext;
import io.ampwatch.collector.teradata.Shop;
import io.ampwatch.collector.teradata.SimulatedDriver;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Aborts;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AmpSample;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.Release;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.contract.Contract;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped SQL over real JDBC, round by round, into the real rules. */
class CollectorTest extends PollingFixture {
    private static List<String> story(List<Alert> alerts) {
        return alerts.stream()
                .map(alert -> alert.getAt() + " " + alert.getRule() + " " + alert.getState() + " " + alert.getSeverity()
                        + alert.getReasons() + alert.getSummary())
                .sorted()
                .toList();
    }

    @Test
    void anOwnerWithoutPermIsSampledSinceRemediesPassThroughIt() {
        shop.showIn(teradata, minute(0));
        for (String name : List.of("PARENT", "CHILDLESS")) {
            teradata.sql("INSERT INTO DBC.DatabasesV (DatabaseName, DBKind) VALUES (?, 'D')", name);
            teradata.sql(
                    "INSERT INTO DBC.DiskSpaceV (DatabaseName, Vproc) SELECT ?, Vproc FROM DBC.DiskSpaceV WHERE DatabaseName = 'FINANCE'",
                    name);
        }
        teradata.sql("UPDATE DBC.DatabasesV SET OwnerName = 'PARENT' WHERE DatabaseName = 'FINANCE'");

        poll(0, "space");

        assertThat(events(SpaceSample.class))
                .filteredOn(sample -> sample.getDatabase().matches("PARENT|CHILDLESS"))
                .extracting(sample -> sample.getDatabase() + " " + sample.getKind())
                .containsExactly("PARENT PERM", "PARENT SPOOL", "PARENT TEMP");
    }

    @Test
    void theSameDataGivesTheSameAlertsOverJdbcAsInFiles(@TempDir Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (int minute = 0; minute < 200; minute += 5) {
            shop.load.step();
            if (minute == 50) {
                shop.query.step();
                shop.postings.step();
            } else if (minute == 160) {
                shop.stage.modify(400 * Shop.GB, 20);
                shop.ledger.collect(minute(159));
                shop.query.clear();
            }
            shop.showIn(teradata, minute(minute));
            poll(minute, "space", "counters", "tables", "statistics");
            for (String query : List.of("SELECT * FROM DBC.DiskSpaceV", "SELECT * FROM DBC.TableSizeV", """
                    SELECT t.DatabaseName, t.TableName, StatsId, ColumnName, RowCount, LastCollectTimeStamp, SysInsertCnt AS InsertCount
                    FROM DBC.TablesV t LEFT JOIN DBC.StatsV s ON s.TableName = t.TableName
                    JOIN DBC.TVM ON TVMName = t.TableName JOIN DBC.ObjectUsage ON ObjectId = TVMId AND FieldId IS NULL
                    """)) {
                files.add(teradata.export(folder.resolve("export" + files.size()), minute(minute), query));
            }
        }
        List<Alert> fromFiles = new ArrayList<>();
        Exports.read(
                files,
                new ExportContext("prod", ZoneId.of("UTC"), START, null),
                folder,
                share -> {},
                new Rules(fromFiles::add),
                warning -> {});

        assertThat(failedFeeds()).isEmpty();
        assertThat(story(alerts)).isEqualTo(story(fromFiles));
        assertThat(story(alerts).toString())
                .contains(
                        "forecast",
                        "amp-hard-limit",
                        "ETL spool",
                        "table-skew",
                        "[changed]",
                        "[missing]",
                        "[skewed]",
                        "RESOLVED",
                        "INCOMING (");
    }

    @Test
    void onlyChangedDatabasesAreReadPerAmpAndEveryRoundStillAccountsForAll() {
        poll(0, "space");
        List<SpaceSample> first = events(SpaceSample.class);
        long rows = session.rowsRead();
        poll(1, "space");
        assertThat(session.rowsRead() - rows)
                .as("a summary row for each database")
                .isEqualTo(5);
        assertThat(events(SpaceSample.class))
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("sampledAt")
                .hasSameElementsAs(first);
        assertThat(events).last().isEqualTo(new RoundEnd(minute(1), 8, false, 60, List.of()));
        assertThat(first.get(0).getHolder()).isEqualTo(new Holder(HolderKind.DATABASE, null, "DBC", 400 * Shop.GB));

        teradata.sql(
                "UPDATE DBC.DiskSpaceV SET CurrentPerm = CurrentPerm + 1 - 2 * Vproc WHERE DatabaseName = 'FINANCE' AND Vproc < 2");
        poll(2, "space");
        assertThat(session.rowsRead() - rows)
                .as("the same total on other AMPs is a change")
                .isEqualTo(5 + 5 + 4);
        assertThat(SimulatedDriver.SENT)
                .containsOnlyOnce(SimulatedDriver.LOGON)
                .element(1)
                .asString()
                .contains("QUERY_BAND");
    }

    @Test
    void aDearSystemIsReadByItsWatchListAndBackingOffIsAnnounced() {
        eachStatement = Duration.ofSeconds(20);
        for (int minute = 0; minute < 2; minute++) {
            shop.load.step();
            shop.showIn(teradata, START);
            poll(minute, "space");
        }
        poll(2, "space");
        assertThat(events(SpaceSample.class))
                .extracting(SpaceSample::getDatabase)
                .containsOnly("DBC", "ETL", "Stage é'x");
        assertThat(events(RoundEnd.class)).extracting(RoundEnd::getPartial).containsExactly(true);

        poll(3, "space");
        assertThat(polls.get("space").due()).isEqualTo(minute(3).plusSeconds(800));
        assertThat(events(RoundEnd.class).get(0).getIntervalSeconds()).isGreaterThan(800);
        assertThat(meters.get("ampwatch.collector.query.seconds")
                        .tag("feed", "space")
                        .counter()
                        .count())
                .isEqualTo(9 * 20);
    }

    @Test
    void aRoundThatRunsLongEndsAsPartialAndTheNextGoesOnFromThere() {
        teradata.sql(
                "INSERT INTO DBC.DiskSpaceV (Vproc, DatabaseName, MaxPerm) SELECT MOD(X, 4), 'A' || (X / 4), 9 FROM SYSTEM_RANGE(0, 599)");
        eachStatement = Duration.ofSeconds(25);
        poll(0, "space");
        assertThat(events(SpaceSample.class))
                .extracting(SpaceSample::getDatabase)
                .contains("DBC", "ETL")
                .doesNotContain("FINANCE");
        assertThat(events(RoundEnd.class).get(0).getPartial()).isTrue();
        poll(1, "space");
        assertThat(events(RoundEnd.class))
                .extracting(RoundEnd::getSpaces, RoundEnd::getPartial)
                .containsExactly(tuple(458, false));
    }

    @ParameterizedTest
    @CsvSource({
        "REVOKE SELECT ON DBC.DiskSpaceV FROM ampwatch, space",
        "DELETE FROM DBC.DiskSpaceV, space",
        "REVOKE SELECT ON DBC.DatabasesV FROM ampwatch, ''",
        "REVOKE SELECT ON SYSLIB.MonitorSession FROM ampwatch, sessions",
        "DELETE FROM SYSLIB.MonitorSession, sessions",
        "DROP TABLE DBC.QryLogV, errors",
        "DELETE FROM DBC.TableSizeV, tables",
        "DELETE FROM DBC.StatsV, statistics",
        "REVOKE SELECT ON DBC.TVM FROM ampwatch, counters",
        "DROP TABLE SYSLIB.CurrentStatistics, estimates"
    })
    void aFeedThatIsDeniedOrEmptyStopsNoOtherAndResolvesNothing(String harm, String feed) {
        IntStream.range(0, 30).forEach(batch -> shop.load.step());
        shop.postings.step();
        shop.showIn(teradata, START);
        poll(0);
        List<Alert> before = List.copyOf(alerts);
        teradata.sql(harm);
        IntStream.rangeClosed(1, 5).forEach(round -> poll(round * 20));

        assertThat(String.join("", failedFeeds())).isEqualTo(feed);
        assertThat(before).extracting(Alert::getRule).contains("space-limit", "table-skew", "stale-statistics");
        assertThat(alerts).isEqualTo(before);
    }

    @Test
    void aReleaseWithoutSkewAndMapsAndCopiesOfTheViewsBothWork() throws Exception {
        teradata.sql("ALTER TABLE DBC.DiskSpaceV DROP PermSkew, SpoolSkew, TempSkew");
        teradata.sql("ALTER TABLE DBC.TablesV DROP MapName, ColocationName");
        teradata.sql("DROP TABLE DBC.MapsV");
        teradata.sql("ALTER SCHEMA DBC RENAME TO \"Our views\"");
        SimulatedDriver.release = List.of(15, 10);
        connect(teradata.settings("Our views", null, null));
        poll(0);

        assertThat(failedFeeds()).isEmpty();
        assertThat(events).first().isEqualTo(new Release(15, 10));
        assertThat(events(SpaceSample.class)).hasSize(8).allMatch(sample -> sample.getSkewPercent() == 0);
        assertThat(events(TableRoundEnd.class))
                .extracting(TableRoundEnd::getTables)
                .containsExactly(2, 1);
    }

    @Test
    void skewIsUnknownWhereOnlyTheCopyOfTheViewLacksIt() throws Exception {
        teradata.sql("ALTER TABLE DBC.DiskSpaceV DROP PermSkew, SpoolSkew, TempSkew");
        teradata.sql("ALTER SCHEMA DBC RENAME TO \"Our views\"");
        connect(teradata.settings("Our views", null, null));
        poll(0);

        assertThat(events(SpaceSample.class))
                .extracting(SpaceSample::getSkewPercent)
                .containsOnly(Contract.UNKNOWN_SKEW);
    }

    @Test
    void aLostSessionIsOpenedAgainButARejectedPasswordIsTriedOnce() {
        String logOff =
                "SELECT ABORT_SESSION(SESSION_ID) FROM INFORMATION_SCHEMA.SESSIONS WHERE USER_NAME = 'AMPWATCH'";
        poll(0, "space");
        teradata.sql(logOff);
        poll(1, "space");
        poll(2, "space");
        assertThat(events(RoundEnd.class)).hasSize(1);

        teradata.sql("ALTER USER ampwatch SET PASSWORD 'changed'");
        teradata.sql(logOff);
        IntStream.range(3, 9).forEach(this::poll);
        assertThat(SimulatedDriver.SENT)
                .filteredOn(SimulatedDriver.LOGON::equals)
                .hasSize(3);
        assertThatThrownBy(session::connect).hasMessageContaining("not tried again");
        assertThat(session.describe(new SQLException("[Teradata JDBC Driver] no hunter2 here.\nSQL")))
                .isEqualTo("no *** here");
        assertThat(session.describe(
                        new SQLException("Login failure  at a.B(B.java:1)", new java.net.ConnectException("refused"))))
                .isEqualTo("no connection (java.net.ConnectException: refused)");
    }

    @Test
    void sessionsAbortsAndEstimatesAreReadAsTeradataGivesThem() {
        teradata.sql(
                "INSERT INTO SYSLIB.MonitorSession VALUES (1, 7, 'etl', 9e9, 2e8, 1, NULL), (1, 8, 'ETL', 1e9, 9e8, 3, ''), (0, 9, '', 0, 0, 0, NULL)");
        teradata.sql("""
                INSERT INTO DBC.QryLogV VALUES
                (NOW() - INTERVAL '3' HOUR, NOW() - INTERVAL '5' MINUTE, 'ETL', 8, 2644, 'P_LOAD:No more room in database Stage é''x.'),
                (NOW(), NULL, 'ETL', 8, 2646, 'No more spool space in ETL.'), (NOW(), NULL, 'ETL', 8, 2644, NULL),
                (NOW() - INTERVAL '1' HOUR, NULL, 'OLD', 8, 2646, ''), (NOW(), NULL, 'OTHER', 8, 3807, '')
                """);
        teradata.sql(
                "INSERT INTO SYSLIB.CurrentStatistics VALUES (?1, '   250,000', '*'), (?1, '7', 'ID')",
                "\"FINANCE\".\"LEDGER\"");
        // A primary index that is also the primary key has the type K.
        teradata.sql("UPDATE DBC.IndicesV SET IndexType = 'K' WHERE ColumnName = 'ID'");
        poll(0);

        assertThat(events(Sessions.class).get(0).getUsers())
                .containsExactly(
                        new LoggedOn("AMPWATCH", null, null),
                        new LoggedOn("etl", new Session(1, 8L, 1_000_000_000L, 900_000_000L, 3), null));
        assertThat(events(Aborts.class).get(0).getAborts())
                .extracting(Abort::getDatabase, Abort::getErrorCode)
                .containsExactly(tuple("Stage é'x", 2644), tuple("ETL", 2646));
        assertThat(events(TableReading.class))
                .filteredOn(table -> table.getSample() != null)
                .extracting(TableReading::getTable, TableReading::getSample, TableReading::getRows)
                .containsExactly(tuple("LEDGER", new AmpSample(1, 250_000L), 250_000L));
        assertThat(events(TableReading.class))
                .filteredOn(table -> table.getSize() != null)
                .extracting(table -> table.getSize().getPrimaryIndex())
                .containsExactly(List.of("ID"), List.of("CUSTOMER"));
    }
}
