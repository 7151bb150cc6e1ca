package io.ampwatch.rules.tables;

import static io.ampwatch.rules.tables.Catalog.DAY;
import static io.ampwatch.rules.tables.Catalog.GB;
import static io.ampwatch.rules.tables.Catalog.at;
import static io.ampwatch.rules.tables.Catalog.column;
import static io.ampwatch.rules.tables.Catalog.even;
import static io.ampwatch.rules.tables.Catalog.size;
import static io.ampwatch.rules.tables.Catalog.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.Settings;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.ImportStart;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.StatisticsState;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.contract.TableContract;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tables as files give them: with figures missing, on a schedule, and no longer. */
class TableFilesTest {
    private static final TableSize SKEWED = size(10, 50 * GB, GB);

    private final Catalog catalog = new Catalog();

    private void export(int hour, boolean whole) {
        catalog.send(
                at(hour, "KEPT").setSize(even(GB)), new TableRoundEnd(TableFeed.SIZES, time(hour), 1, false, 0, whole));
    }

    @Test
    void aTotalGivesASizeAndGrowthButNoSkew() {
        catalog.send(at(0).setTotalBytes(10 * GB).setStatistics(List.of(column(-1, 1_000_000))));
        catalog.send(at(DAY).setTotalBytes(20 * GB)).review();

        assertThat(catalog.status().getUsedBytes()).isEqualTo(20 * GB);
        assertThat(catalog.status().getSkewFactor()).isNull();
        assertThat(catalog.status().getFiring()).containsExactly("stale-statistics");
        assertThat(catalog.records.get(0).getSummary()).contains("the size went from 10 GB to 20 GB");
    }

    @Test
    void anUnknownPrimaryIndexIsLookedUpByItsNumberSinceAKeyHasAnotherType() {
        catalog.send(at(0).setSize(SKEWED));

        assertThat(catalog.remedy("table-skew", "T"))
                .contains("IndexNumber = 1")
                .doesNotContain("IndexType");
    }

    private static TableSize onWideMap(long ampBytes, boolean joinIndex) {
        TableSize size = size(64, ampBytes, ampBytes);
        size.setMapName("TD_Map1");
        size.setMapKind(MapKind.CONTIGUOUS);
        size.setJoinIndex(joinIndex);
        return size;
    }

    @Test
    void aTableThatWasLargeLatelyIsNotOfferedASparseMap() {
        catalog.send(at(0).setSize(onWideMap(GB, false)));
        for (int day = 1; day <= 30; day++) {
            catalog.send(at(day * DAY).setSize(onWideMap(4096, false))).review();
        }
        assertThat(catalog.records).noneMatch(alert -> alert.getRule().equals("table-map"));

        catalog.send(at(40 * DAY).setSize(onWideMap(4096, false))).review();

        assertThat(catalog.reasons("table-map", "T")).isEqualTo("map-too-wide");
    }

    @Test
    void aJoinIndexIsNeitherQueriedNorAlteredAsATable() {
        TableSize skewed = TableSize.newBuilder(SKEWED).setJoinIndex(true).build();
        catalog.send(at(0, "TINY").setSize(onWideMap(4096, true)), at(0).setSize(skewed))
                .review();

        assertThat(catalog.remedy("table-map", "TINY"))
                .contains("-- Undo: ALTER JOIN INDEX \"HR\".\"TINY\" MAP = \"TD_Map1\";")
                .doesNotContain("ALTER TABLE");
        assertThat(catalog.remedy("table-skew", "T"))
                .contains("SHOW JOIN INDEX \"HR\".\"T\";")
                .doesNotContain("SELECT");
    }

    @Test
    void aLargeTableWithATotalOnlyCanLackStatistics() {
        catalog.send(at(0).setTotalBytes(10 * GB).setStatistics(List.of()));

        assertThat(catalog.reasons("stale-statistics", "T")).isEqualTo("missing");
    }

    @Test
    void statisticsWithoutARowCountCanAgeAndProveNoChange() {
        catalog.send(at(0, "OLD").setStatistics(List.of(column(-40 * DAY, TableContract.UNKNOWN_ROWS))));
        catalog.send(at(0, "NEW")
                .setStatistics(List.of(column(-DAY, TableContract.UNKNOWN_ROWS)))
                .setRows(5_000_000L));

        assertThat(catalog.reasons("stale-statistics", "OLD")).isEqualTo("aged");
        assertThat(catalog.state("NEW").getStatus().getStatistics()).isEqualTo(StatisticsState.FRESH);
    }

    @Test
    void threeWholeExportsShowATableGoneAndAnOldFileDoesNotBringItBack() {
        catalog.send(at(0).setSize(SKEWED));
        IntStream.range(1, 5).forEach(hour -> export(hour, false));
        IntStream.of(5, 5, 6).forEach(hour -> export(hour, true));
        assertThat(catalog.firing("table-skew", "T")).isPresent();

        export(7, true);
        catalog.send(
                new ImportStart(), at(0).setSize(SKEWED), new ImportEnd("id", Map.of("size", time(0)), null, null));

        assertThat(catalog.records.get(1).getReasons()).containsExactly("gone");
        assertThat(catalog.state("T")).isNull();
        assertThat(catalog.receipt.getIgnored()).isEqualTo(1);
    }

    @Test
    void dailyImportsOfSizesWarnWhenTheyStop() {
        for (int hour = 0; hour <= 2 * DAY; hour += DAY) {
            catalog.arrival = time(hour);
            export(hour, false);
            catalog.send(new ImportEnd("id", Map.of("size", time(hour)), null, null));
        }
        assertThat(catalog.receipt.getIntervalSeconds()).isEqualTo(Map.of("size", 86_400));

        catalog.arrival = time(6 * DAY);
        catalog.review().send(new Tick());

        assertThat(catalog.firing("telemetry-silent", null).orElseThrow().getSeverity())
                .isEqualTo(Severity.WARNING);
        assertThat(catalog.reasons("telemetry-silent", null)).isEqualTo("size-feed");
    }

    @Test
    void aForgottenTableLeavesTheCountsAndTheCulprits() {
        catalog.send(at(0).setSize(SKEWED), at(0, "T2").setSize(SKEWED)).review();

        catalog.send(new Forget("id", "hr", "t"));

        assertThat(catalog.receipt).isEqualTo(new Receipt("id", 0L, Map.of(), 1, 0, 1, false));
        assertThat(catalog.firing("table-skew", "T")).isEmpty();
        assertThat(catalog.culprits.get("HR").getTables())
                .extracting(Culprit::getTable)
                .containsExactly("T2");
        assertThat(catalog.stores.systems().get("PROD").getCounts()).containsEntry("alert table-skew", 1);
    }

    @Test
    void aForgottenSystemOfManySlicesLeavesEveryStoreEmpty() {
        IntStream.range(0, 2100).forEach(i -> catalog.send(at(0, "T" + i).setSize(SKEWED)));
        catalog.send(new TableRoundEnd(TableFeed.SIZES, time(0), 2100, false, 60, false));

        catalog.send(new Forget("id", null, null));

        assertThat(catalog.receipt).isEqualTo(new Receipt("id", 0L, Map.of(), 2100, 1, 2100, false));
        assertThat(List.of(
                        catalog.stores.tables(),
                        catalog.stores.databases(),
                        catalog.stores.systems(),
                        catalog.stores.index()))
                .allMatch(store -> store.first("", 1).isEmpty());
        assertThat(catalog.culprits.get("HR").getTables()).isEmpty();
    }

    @Test
    void aChangedConfigurationTakesEffectWithNoFurtherReading() {
        catalog.send(at(0).setSize(SKEWED), at(0, "T2").setSize(SKEWED)).review();

        catalog.restart(Settings.of(Map.of("table", "T", "ignore", true)));
        assertThat(catalog.status().getIgnored()).isTrue();
        assertThat(catalog.firing("table-skew", "T")).isEmpty();
        assertThat(catalog.firing("table-skew", "T2")).isPresent();
        catalog.restart(Settings.of(Map.of("table", "T2", "skewFactor", 90, "wasteFactor", 90)));

        assertThat(catalog.firing("table-skew", "T")).isPresent();
        assertThat(catalog.firing("table-skew", "T2")).isEmpty();
        assertThat(catalog.watch.awaitingTick(time(1), time(1))).isEmpty();
    }
}
