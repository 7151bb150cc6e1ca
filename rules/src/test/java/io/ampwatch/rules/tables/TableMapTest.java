package io.ampwatch.rules.tables;

import static io.ampwatch.rules.tables.Catalog.DAY;
import static io.ampwatch.rules.tables.Catalog.GB;
import static io.ampwatch.rules.tables.Catalog.KB;
import static io.ampwatch.rules.tables.Catalog.MB;
import static io.ampwatch.rules.tables.Catalog.at;
import static io.ampwatch.rules.tables.Catalog.even;
import static io.ampwatch.rules.tables.Catalog.size;
import static io.ampwatch.rules.tables.Catalog.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AmpMap;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableSize;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableMapTest {
    private final Catalog catalog = new Catalog();

    private static TableSize on(String map, MapKind kind, TableSize size) {
        size.setMapName(map);
        size.setMapKind(kind);
        return size;
    }

    private static TableReading.Builder peer(double hour, String table, String colocation, String... index) {
        TableSize size = on("Four", MapKind.SPARSE, size(4, MB, MB));
        size.setColocationName(colocation);
        size.setPrimaryIndex(List.of(index));
        return at(hour, table).setSize(size);
    }

    private String remedy() {
        return catalog.review().remedy("table-map", "T");
    }

    @ParameterizedTest
    @CsvSource({
        "M, CONTIGUOUS, 32, 16384, map-too-wide",
        "M, CONTIGUOUS, 32, 16385, ''",
        "M, CONTIGUOUS, 31, 4096, ''",
        "M, SPARSE, 32, 4096, ''",
        "M, , 32, 4096, ''",
        "TD_DataDictionaryMap, CONTIGUOUS, 32, 4096, ''",
        "M, SPARSE, 2, 1000000000, ''",
        "M, SPARSE, 2, 1000000001, map-outgrown",
        "M, CONTIGUOUS, 2, 9000000000, ''"
    })
    void aMapIsTooWideOrOutgrownByItsKindAndTheBytesOnEachAmp(
            String map, MapKind kind, int amps, long each, String reasons) {
        catalog.send(at(0).setSize(on(map, kind, size(amps, each, each)))).review();
        assertThat(catalog.reasons("table-map", "T")).isEqualTo(reasons);
    }

    @Test
    void theProposedMapIsTheNarrowestThatFitsTheAmpLimit() {
        catalog.send(
                new AmpMap("One", MapKind.SPARSE, 1),
                new AmpMap("Ten", MapKind.SPARSE, 10),
                at(0).setSize(on("Wide", MapKind.CONTIGUOUS, size(100, 5 * KB, 5 * KB))));
        assertThat(remedy()).contains("Check that the database has", "\nALTER TABLE \"HR\".\"T\", MAP = \"One\";");

        catalog.send(new DatabaseRoom("hr", 0, 50 * KB));
        assertThat(remedy())
                .contains("which fits", "MAP = \"Ten\";", "-- Undo: ALTER TABLE \"HR\".\"T\", MAP = \"Wide\";");

        catalog.send(new DatabaseRoom("hr", 0, 9 * KB));
        assertThat(remedy()).contains("CREATE MAP \"Sparse_20_AMPs\" FROM \"Wide\" SPARSE AMPCOUNT = 20;");

        catalog.send(new DatabaseRoom("hr", 0, 4 * KB));
        assertThat(remedy()).contains("Do not move it yet").doesNotContain("ALTER");
        assertThat(catalog.records).extracting(Alert::getAt).containsOnly(time(0));
    }

    @Test
    void anOutgrownTableGoesToTheWidestContiguousMapAndThenResolves() {
        catalog.send(at(0).setSize(on("One", MapKind.SPARSE, size(1, 20 * GB, 0))));
        assertThat(remedy()).contains("FROM DBC.MapsV", "-- ALTER TABLE");

        catalog.send(
                new AmpMap("TD_GlobalMap", MapKind.CONTIGUOUS, 200),
                new AmpMap("TD_Map1", MapKind.CONTIGUOUS, 50),
                new AmpMap("TD_Map2", MapKind.CONTIGUOUS, 100),
                new DatabaseRoom("HR", 0, GB));
        assertThat(remedy()).contains("200 MB on one AMP", "MAP = \"TD_Map2\";");

        catalog.send(at(1).setSize(on("TD_Map2", MapKind.CONTIGUOUS, size(100, 200 * MB, 200 * MB))))
                .review();
        assertThat(catalog.reasons("table-map", "T")).isEmpty();
    }

    @Test
    void peersApartAreMovedToTheCommonestColocationName() {
        catalog.send(peer(0, "A", "x", "id", "day"), peer(0, "T", "y", "DAY", "ID"), peer(0, "OTHER_INDEX", "z", "id"));
        assertThat(remedy()).contains("\nALTER TABLE \"HR\".\"T\", MAP = \"Four\" COLOCATE USING \"X\";");
        assertThat(catalog.remedy("table-map", "A")).contains("Leave it where it is");
        assertThat(catalog.reasons("table-map", "OTHER_INDEX")).isEmpty();

        catalog.send(peer(1, "B", "Y", "id", "day")).review();
        assertThat(catalog.reasons("table-map", "T")).isEmpty();
        assertThat(catalog.remedy("table-map", "A")).contains("COLOCATE USING \"Y\";\n-- Undo");

        catalog.send(peer(2, "A", "y", "id", "day")).review();
        assertThat(catalog.reasons("table-map", "A")).isEmpty();
    }

    @Test
    void skewIsJudgedOverTheTablesOwnMapAndItsRemedyFindsTheHotValues() {
        TableSize skewed = size(4, GB, MB);
        skewed.setPrimaryIndex(List.of("Sex", "Day"));
        catalog.send(at(0).setSize(skewed), at(0, "EVEN").setSize(on("Four", MapKind.SPARSE, size(4, GB, GB))));

        assertThat(catalog.records).extracting(Alert::getTable).containsExactly("T");
        assertThat(catalog.remedy("table-skew", "T"))
                .contains("SELECT TOP 10 \"Sex\", \"Day\", COUNT(*) FROM \"HR\".\"T\" GROUP BY \"Sex\", \"Day\"");
    }

    @Test
    void culpritsCoverTheHottestAmpAndGrowthAcrossSlices() {
        catalog.send(
                new DatabaseRoom("HR", 7, GB),
                at(-DAY, "GROWN").setSize(even(MB)),
                at(-DAY, "VANISHED").setSize(even(99 * GB)));
        for (int i = 0; i < 4100; i++) {
            catalog.send(at(0, "HOT_ELSEWHERE" + i).setSize(size(10, 9 * MB + i, KB)));
        }
        TableSize onSeven = size(10, 5 * MB, 0);
        onSeven.setHottestAmp(7);
        catalog.send(at(0, "A_ON_SEVEN").setSize(onSeven), at(0, "GROWN").setSize(even(2 * MB)))
                .review();

        assertThat(catalog.culprits.get("HR").getTables())
                .hasSizeLessThanOrEqualTo(20)
                .extracting(Culprit::getTable)
                .contains("A_ON_SEVEN", "GROWN", "HOT_ELSEWHERE4099")
                .doesNotContain("VANISHED");
    }
}
