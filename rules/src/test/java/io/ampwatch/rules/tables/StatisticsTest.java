package io.ampwatch.rules.tables;

import static io.ampwatch.rules.tables.Catalog.DAY;
import static io.ampwatch.rules.tables.Catalog.GB;
import static io.ampwatch.rules.tables.Catalog.MB;
import static io.ampwatch.rules.tables.Catalog.at;
import static io.ampwatch.rules.tables.Catalog.column;
import static io.ampwatch.rules.tables.Catalog.even;
import static io.ampwatch.rules.tables.Catalog.size;
import static io.ampwatch.rules.tables.Catalog.summary;
import static io.ampwatch.rules.tables.Catalog.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.StatisticsState;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableSize;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
    private static final long ROWS = 1_000_000;

    private final Catalog catalog = new Catalog();

    private String reasons() {
        return catalog.reasons("stale-statistics", "T");
    }

    private static ChangeCounters updated(long rows, Instant since) {
        return new ChangeCounters(0L, 0L, rows, since);
    }

    @ParameterizedTest
    @CsvSource({
        "1000000, 1100000, ''",
        "1000000, 1100001, changed",
        "1000000, 899999, changed",
        "100, 1100, ''",
        "100, 1101, changed",
        "0, 5000, changed",
        "5000, 0, changed"
    })
    void aChangeMustExceedBothTenPercentAndAThousandRows(long then, long now, String reasons) {
        catalog.send(at(1).setStatistics(List.of(column(0, then))).setRows(now));
        assertThat(reasons()).isEqualTo(reasons);
    }

    @Test
    void ageCountsOnlyWhileNothingWouldShowAChange() {
        catalog.send(at(30 * DAY).setStatistics(List.of(column(0, ROWS))));
        assertThat(reasons()).isEmpty();
        assertThat(catalog.status().getChangedRatio()).isNull();
        catalog.send(at(31 * DAY).setSize(even(GB)).setCounters(updated(7, null)));
        assertThat(reasons()).as("first seen long after the collection").isEqualTo("aged");
        catalog.send(at(32 * DAY).setRows(ROWS));
        assertThat(reasons()).isEmpty();
        catalog.send(at(63 * DAY).setAccesses(1L));
        assertThat(reasons()).as("that row count is old now too").isEqualTo("aged");
    }

    @Test
    void aSizeThatStaysTheSameKeepsOldStatisticsFreshAndTheStateSmall() {
        for (int day = 0; day < 400; day++) {
            catalog.send(at(day * DAY + 5).setSize(even(GB + day)).setStatistics(List.of(column(0, ROWS))));
        }
        assertThat(catalog.records).isEmpty();
        assertThat(catalog.state("T").getBytes()).hasSize(5);

        catalog.send(at(401 * DAY).setSize(even(1200 * MB)));
        assertThat(catalog.firing("stale-statistics", "T").orElseThrow().getSummary())
                .contains("from 1 GB to 1.2 GB");
    }

    @Test
    void aLoadThatIsFollowedByItsCollectionIsNoChange() {
        catalog.send(
                at(0).setSize(even(GB))
                        .setStatistics(List.of(column(-DAY, ROWS)))
                        .setCounters(updated(5, null)),
                at(DAY).setSize(even(2 * GB))
                        .setStatistics(List.of(column(1, 2 * ROWS)))
                        .setCounters(updated(ROWS, null)),
                at(9 * DAY).setSize(even(2 * GB)));
        assertThat(catalog.records).isEmpty();
    }

    @Test
    void aSizeJustBeforeTheCollectionIsItsBaseline() {
        catalog.send(
                at(0).setSize(even(GB)), at(5 * DAY).setSize(even(2 * GB)).setStatistics(List.of(column(2, ROWS))));
        assertThat(reasons()).isEqualTo("changed");
    }

    @Test
    void nightlySummariesThatResetTheCountersDoNotHideStaleColumns() {
        for (int day = 0; day < 50; day++) {
            assertThat(reasons()).isEmpty();
            catalog.send(at(day * DAY + 20)
                    .setStatistics(List.of(column(0, ROWS), summary(day * DAY, ROWS)))
                    .setCounters(updated(2001, time(day * DAY))));
        }
        assertThat(catalog.firing("stale-statistics", "T").orElseThrow().getSummary())
                .contains("\"ID\"", "100,050 rows");

        catalog.send(at(51 * DAY).setStatistics(List.of(column(50 * DAY, ROWS))));
        assertThat(reasons()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2000000, changed", "1000000, aged"})
    void aFreshSummaryCanProveAChangeButExcusesNoAge(long rows, String reasons) {
        catalog.send(at(99 * DAY).setStatistics(List.of(column(0, ROWS), summary(98 * DAY, rows))));
        assertThat(reasons()).isEqualTo(reasons);
    }

    @Test
    void theOneStaleOrInvalidStatisticAmongHundredsIsFound() {
        List<Statistic> all = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            all.add(new Statistic("C" + i, time(i / 100.0), i == 250 ? ROWS / 2 : ROWS, i != 300, 0.0));
        }
        catalog.send(at(9).setStatistics(all));
        assertThat(catalog.firing("stale-statistics", "T").orElseThrow().getSummary())
                .contains("\"C250\"", "\"C300\" as invalid");
        assertThat(catalog.state("T").getStatistics()).hasSize(4);
    }

    @Test
    void smallTablesStayQuietWhateverIsWrongWithThem() {
        catalog.send(
                at(0).setSize(even(MB)),
                at(99 * DAY)
                        .setSize(size(10, 3 * MB, 4096))
                        .setStatistics(List.of(new Statistic("ID", time(0), 900L, false, 0.0))),
                at(99 * DAY, "BARE").setSize(size(10, 9 * MB, 0)).setStatistics(List.of()));
        assertThat(catalog.records).isEmpty();
    }

    @Test
    void aSampledCollectionIsMarkedOnlyOnASkewedTable() {
        List<Statistic> sampled = List.of(new Statistic("ID", time(0), ROWS, true, 2.0));
        catalog.send(at(0).setStatistics(sampled).setSize(even(GB)));
        assertThat(catalog.status().getSampledOnSkew()).isFalse();
        catalog.send(at(1).setSize(size(10, GB, 0)));
        assertThat(catalog.status().getSampledOnSkew()).isTrue();
        assertThat(catalog.remedy("table-skew", "T")).contains("2% sample", "USING NO SAMPLE");
    }

    @ParameterizedTest
    @CsvSource({
        "86400, false, 1, HR,    missing",
        "86400, false, 1, OTHER, missing",
        "86400, true,  1, HR,    ''",
        "86400, false, 2, HR,    ''",
        "0,     false, 1, HR,    missing",
        "0,     false, 1, OTHER, ''"
    })
    void onlyAWholeRoundThatCoversATableShowsItsStatisticsMissing(
            int interval, boolean partial, int announced, String database, String reasons) {
        Object[] round = {
            at(0, "KNOWN").setDatabase(database).setStatistics(List.of(column(-1, ROWS))),
            new TableRoundEnd(TableFeed.STATISTICS, time(0), announced, partial, interval, false)
        };
        catalog.send(at(-1).setSize(even(GB))).send(round);
        Catalog sizeLast =
                new Catalog().send(round).send(at(1).setSize(even(GB))).review();

        assertThat(reasons()).isEqualTo(reasons);
        assertThat(sizeLast.reasons("stale-statistics", "T")).isEqualTo(reasons);
    }

    @Test
    void aTableThatWasCreatedLaterOrDroppedEarlierIsNotMissingFromARound() {
        catalog.send(
                at(-DAY, "DROPPED").setSize(even(GB)),
                at(0, "KNOWN").setStatistics(List.of(column(-1, ROWS))),
                new TableRoundEnd(TableFeed.STATISTICS, time(0), 1, false, 86_400, false),
                at(DAY, "NEW").setSize(even(GB)));
        assertThat(catalog.review().records).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, FRESH", "86400, MISSING"})
    void aLiveRoundShowsStatisticsDroppedButAFileMayJustBeFiltered(int interval, StatisticsState state) {
        catalog.send(
                at(0).setSize(even(GB)).setStatistics(List.of(column(-1, ROWS))),
                at(1, "KNOWN").setStatistics(List.of(column(-1, ROWS))),
                new TableRoundEnd(TableFeed.STATISTICS, time(1), 1, false, interval, false));
        assertThat(catalog.status().getStatistics()).isEqualTo(state);
    }

    @Test
    void aTableIsStagingWhileItIsSeenEmptiedOrItsCountersTurnOverFast() {
        ChangeCounters turned = new ChangeCounters(3 * ROWS, 3 * ROWS, 0L, time(0));
        catalog.send(
                at(0).setSize(even(GB)),
                at(DAY).setSize(even(MB)),
                at(2 * DAY).setSize(even(GB)),
                at(3 * DAY, "RELOADED").setRows(ROWS).setCounters(turned),
                at(270 * DAY, "ROLLING").setRows(ROWS).setCounters(turned));

        assertThat(List.of("T", "RELOADED", "ROLLING"))
                .map(table -> catalog.state(table).getStatus().getStaging())
                .containsExactly(true, true, false);
        assertThat(catalog.send(at(10 * DAY).setSize(even(GB))).status().getStaging())
                .isFalse();
    }

    @Test
    void theStatementSuitsWhatTheTableHasAndNamesStayNames() {
        TableSize indexed = even(GB);
        indexed.setPrimaryIndex(List.of("A", "b\"c"));
        catalog.send(
                at(0, "x\"; DROP").setStatistics(List.of(new Statistic("a\nDROP", time(-1), ROWS, false, 0.0))),
                at(0, "INDEXED").setSize(indexed).setStatistics(List.of()),
                at(0).setSize(even(GB)).setStatistics(List.of()));

        assertThat(catalog.remedy("stale-statistics", "x\"; DROP"))
                .startsWith("COLLECT STATISTICS ON \"HR\".\"x\"\"; DROP\";");
        assertThat(catalog.firing("stale-statistics", "x\"; DROP").orElseThrow().getSummary())
                .hasLineCount(1);
        assertThat(catalog.remedy("stale-statistics", "INDEXED"))
                .startsWith("COLLECT STATISTICS COLUMN (\"A\", \"b\"\"c\") ON \"HR\".\"INDEXED\";");
        assertThat(catalog.remedy("stale-statistics", "T")).startsWith("COLLECT SUMMARY STATISTICS ON \"HR\".\"T\";");
    }
}
