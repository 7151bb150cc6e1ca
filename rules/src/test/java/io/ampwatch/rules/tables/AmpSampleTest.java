package io.ampwatch.rules.tables;

import static io.ampwatch.rules.tables.Catalog.GB;
import static io.ampwatch.rules.tables.Catalog.MB;
import static io.ampwatch.rules.tables.Catalog.at;
import static io.ampwatch.rules.tables.Catalog.column;
import static io.ampwatch.rules.tables.Catalog.even;
import static io.ampwatch.rules.tables.Catalog.size;
import static io.ampwatch.rules.tables.Catalog.time;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.AmpSample;
import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.SampleState;
import io.ampwatch.schemas.avro.Spoiled;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.Uncounted;
import io.ampwatch.schemas.names.Names;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmpSampleTest {
    private static final AmpSample SAMPLE = new AmpSample(1, 1_000_000L);

    private final Catalog catalog = new Catalog();

    private String reasons() {
        return catalog.reasons("amp-sample", "T");
    }

    @ParameterizedTest
    @CsvSource({"150, 50, 0.5, 1.5, skewed", "149, 51, 0.51, 1.49, ''", "200, 0, 0, 2, skewed"})
    void aOneAmpSampleIsSkewedWhenItCanMissByHalf(long hottest, long other, double low, double high, String reasons) {
        catalog.send(at(0).setSize(size(2, hottest * MB, other * MB)).setStatistics(List.of()));
        assertThat(catalog.status().getOneAmpSampleLow()).isEqualTo(low);
        assertThat(catalog.status().getOneAmpSampleHigh()).isEqualTo(high);
        assertThat(reasons()).isEqualTo(reasons);
    }

    @Test
    void skewMattersOnlyWhileTheOptimizerIsKnownToLeanOnSamples() {
        catalog.send(at(0).setSize(size(10, GB, 0)), at(0).setStatistics(List.of(column(-1, 5000))));
        assertThat(reasons()).isEmpty();
        catalog.send(at(1).setCounters(new Uncounted()));
        assertThat(catalog.remedy("amp-sample", "T")).contains("WITH USECOUNT ON \"HR\";");
        catalog.send(at(2).setCounters(new ChangeCounters(0L, 0L, 0L, null)).setSample(SAMPLE));
        assertThat(reasons()).isEmpty();
    }

    @Test
    void whatSamplesAllAmpsIsNeverSkewedAndASystemThatDoesCanStillBeOutdated() {
        TableSize index = size(10, GB, 0);
        index.setAllAmpSampled(true);
        catalog.send(
                at(0, "INDEX").setSize(index).setStatistics(List.of()).setSample(SAMPLE),
                at(1, "INDEX").setRows(9_000_000L));
        catalog.send(at(0, "READ_ALL").setSize(size(10, GB, 0)).setSample(new AmpSample(10, 5000L)));
        assertThat(catalog.records).noneMatch(alert -> alert.getRule().equals("amp-sample"));

        catalog.samplesAllAmps = true;
        catalog.send(
                at(0).setSize(size(10, GB, 0)).setStatistics(List.of()).setSample(SAMPLE),
                at(1).setSize(size(10, 2 * GB, 0)));
        assertThat(reasons()).isEqualTo("outdated");
    }

    @Test
    void aSampleIsFreshThenOutdatedThenSpoiledAndANewOneExpiresByLaterReadings() {
        List<SampleState> life = Stream.of(
                        at(0).setSize(even(GB)).setSample(SAMPLE),
                        at(1).setRows(1_100_000L),
                        at(2).setRows(1_100_001L),
                        at(3).setSample(new Spoiled()),
                        at(5).setSample(SAMPLE),
                        at(9, "ANOTHER").setRows(1L))
                .map(reading -> catalog.send(reading).status().getSample())
                .toList();

        assertThat(life).map(Names::label).containsExactly("fresh", "fresh", "outdated", "spoiled", "fresh", "expired");
        assertThat(catalog.records)
                .extracting(Alert::getState, Alert::getAt)
                .containsExactly(tuple(AlertState.FIRING, time(2)), tuple(AlertState.RESOLVED, time(3)));
    }

    @Test
    void aCollectionSpoilsTheSample() {
        catalog.send(at(0).setSample(SAMPLE), at(2).setStatistics(List.of(column(1, 5))));
        assertThat(catalog.status().getSample()).isEqualTo(SampleState.SPOILED);
    }

    @Test
    void anEstimateThatSkewExplainsIsNotTakenForALoad() {
        catalog.send(at(0).setSize(size(2, 3 * GB, GB)).setSample(SAMPLE), at(1).setRows(2_000_000L));
        assertThat(reasons()).isEqualTo("skewed");
        catalog.send(at(2).setRows(2_300_000L));
        assertThat(reasons()).isEqualTo("skewed outdated");
    }

    @ParameterizedTest
    @CsvSource({"4, 0, false", "5, 95, true", "5, 96, false"})
    void allAmpSamplingPaysFromFiveTablesAndOneInTwenty(int skewed, int even, boolean pays) {
        for (int i = 1; i <= skewed + even; i++) {
            catalog.send(at(0, "T" + i)
                    .setSize(i <= skewed ? size(10, i * GB, 0) : even(GB))
                    .setStatistics(List.of()));
        }
        catalog.review();

        assertThat(catalog.stores.systems().get("PROD").getAdvice().getHelped())
                .hasSize(skewed)
                .startsWith("HR.T" + skewed);
        assertThat(catalog.reasons("amp-sample", null)).isEqualTo(pays ? "all-amp-sampling" : "");
    }
}
