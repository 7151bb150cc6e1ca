package io.ampwatch.collector.exports;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.ampwatch.collector.exports.values.ExportContext;
import io.ampwatch.schemas.avro.SpaceSample;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LocalTimesTest {
    private static final String HEADER = "CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm\n";
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
    private static final ExportContext CONTEXT = new ExportContext("prod", NEW_YORK, Exported.NOW, null);

    /** At this instant the clocks of New York went back from 02:00 to 01:00. */
    private static final Instant CHANGE = Instant.parse("2025-11-02T06:00:00Z");

    private record Row(Instant time, int amp, String database) {
        LocalDateTime local() {
            return LocalDateTime.ofInstant(time, NEW_YORK);
        }
    }

    private static List<Row> history(int fromMinute, int toMinute, int step) {
        return IntStream.iterate(fromMinute, minute -> minute <= toMinute, minute -> minute + step)
                .mapToObj(minute -> CHANGE.plusSeconds(60L * minute))
                .flatMap(time -> Stream.of("GROWS", "RESTS")
                        .flatMap(database -> Stream.of(new Row(time, 0, database), new Row(time, 1, database))))
                .toList();
    }

    private static List<SpaceSample> read(Stream<Row> rows, Function<Row, Object> time) {
        return Exported.events(
                SpaceSample.class,
                CONTEXT,
                rows.map(row -> time.apply(row) + "," + row.amp() + "," + row.database() + ",9000000000,"
                                + (row.database().equals("GROWS") ? row.time().getEpochSecond() : 7))
                        .collect(Collectors.joining("\n", HEADER, "\n")));
    }

    static Stream<Arguments> orders() {
        return Stream.of(
                argumentSet("by time", comparing(Row::time)),
                argumentSet("newest first", comparing(Row::time).reversed()),
                argumentSet("by database", comparing(Row::database).thenComparing(Row::time)),
                argumentSet(
                        "by AMP, newest first",
                        comparing(Row::amp).thenComparing(Row::time).reversed()));
    }

    @ParameterizedTest
    @MethodSource("orders")
    void theOrderOfItsRowsLeadsAHistoryThroughTheRepeatedHour(Comparator<Row> order) {
        for (List<Row> rows : List.of(
                history(-120, 120, 20),
                history(-120, 120, 60),
                history(-25, 25, 10),
                history(-90, -10, 20),
                history(10, 90, 20))) {
            assertThat(read(rows.stream().sorted(order), Row::local))
                    .hasSize(rows.size() / 2)
                    .isEqualTo(read(rows.stream(), Row::time));
        }
    }

    @Test
    void aRowThatStandsTwiceIsNoStepBack() {
        List<Row> rows = history(-80, 80, 20);
        assertThat(read(rows.stream().flatMap(row -> Stream.of(row, row)), Row::local))
                .isEqualTo(read(rows.stream(), Row::time));
    }

    @Test
    void rowsThatAreSortedByTheirLocalTimeAreRefusedWithTheCause() {
        assertThatThrownBy(() -> read(history(-80, 80, 20).stream().sorted(comparing(Row::local)), Row::local))
                .hasMessageContaining("this hour repeats as summer time ends in America/New_York");
    }

    @ParameterizedTest
    @CsvSource({
        "2025-11-02T05:30:20Z, 2025-11-02T05:30:00Z",
        "2025-11-02T06:30:20Z, 2025-11-02T06:30:00Z",
        "2025-11-02T06:29:00Z, 2025-11-02T06:30:00Z"
    })
    void aLoneExportInTheRepeatedHourIsTheLaterOneUnlessThatIsInTheFuture(Instant arrival, Instant meant) {
        ExportContext live = new ExportContext("prod", NEW_YORK, arrival, arrival);
        assertThat(Exported.events(SpaceSample.class, live, HEADER + "2025-11-02 01:30:00,0,A,9,1"))
                .extracting(SpaceSample::getSampledAt)
                .containsExactly(meant);
    }

    private static String dated(String dates) {
        return Stream.of(dates.split(" ")).map(date -> date + ",0,A,9,1\n").collect(Collectors.joining("", HEADER, ""));
    }

    @ParameterizedTest
    @CsvSource({
        "26/03/31, 2026-03-31",
        "26/06/01, 2026-06-01",
        "26/03/04 26/03/05, 2026-03-04",
        "26/02/04 26/02/28, 2026-02-04",
        "13/03/26 14/03/26, 2026-03-13",
        "3/13/26, 2026-03-13",
        "04-Mar-26, 2026-03-04"
    })
    void aTwoDigitYearIsReadWhereTheFileSettlesIt(String dates, String first) {
        assertThat(Exported.samples(dated(dates)).get(0).getSampledAt()).isEqualTo(first + "T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"26/03/04", "26/01/05 26/02/05", "01/03/26 02/03/26", "24/03/05 26/03/05"})
    void aTwoDigitYearIsElseRefusedWithTheCause(String dates) {
        assertThatThrownBy(() -> Exported.samples(dated(dates))).hasMessageContainingAll("line 2", "YY/MM/DD");
    }

    @Test
    void aBteqReportHasTheYearFirstByDefault() {
        assertThat(Exported.samples("""
                 LogDate  Vproc  DatabaseName  MaxPerm  CurrentPerm
                --------  -----  ------------  -------  -----------
                26/03/04      0  A                   9            1
                """))
                .extracting(SpaceSample::getSampledAt)
                .containsExactly(Instant.parse("2026-03-04T00:00:00Z"));
    }
}
