package io.ampwatch.collector.exports;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.refusals.BadUsage;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

class GeneratedReportsTest {
    @Provide
    Arbitrary<GeneratedReport> reports() {
        return Arbitraries.randomValue(random -> new GeneratedReport(random.nextLong()));
    }

    private static Map<String, List<Long>> read(String text) {
        return Exported.samples(text).stream().collect(toMap(SpaceSample::getDatabase, SpaceSample::getUsedBytes));
    }

    @Property(tries = 200, seed = "1")
    void aReportGivesExactlyItsRows(@ForAll("reports") GeneratedReport report) {
        assertThat(read(report.text())).isEqualTo(report.used);
    }

    @Property(tries = 150, seed = "2")
    void aRowThatIsDeletedOrChangedUnderATotalIsRefused(@ForAll("reports") GeneratedReport report) {
        Assume.that(report.totals != GeneratedReport.TotalsCheck.NONE);
        for (String text : List.of(report.withoutOneRow(), report.withOneRowChanged())) {
            assertThatThrownBy(() -> read(text), "%s", text)
                    .isInstanceOf(BadUsage.class)
                    .hasMessageMatching(".*f0, line \\d+: .*(total|announces).*");
        }
    }

    @StatisticsReport(onFailureOnly = true)
    @Property(tries = 300, seed = "3")
    void aStrayLineAnywhereLosesNoRow(@ForAll("reports") GeneratedReport report) {
        String text = report.withStrayLine();
        boolean refused = false;
        try {
            assertThat(read(text)).as("%s", text).isEqualTo(report.used);
        } catch (BadUsage e) {
            refused = true;
        }
        Statistics.collect(refused);
        Statistics.coverage(outcomes -> outcomes.check(false).percentage(share -> share > 30));
    }
}
