package io.ampwatch.collector.exports;

import static io.ampwatch.collector.exports.Exported.samples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.refusals.BadUsage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TotalsTest {
    private static final String HEADER = "Vproc,DatabaseName,CurrentPerm,MaxPerm\n";
    private static final String ROWS = "0,ETL,1204,9000\n1,ETL,8000,9000\n";
    private static final String CSV = HEADER + ROWS;
    private static final String TITLES = """
            Vproc  DatabaseName  CurrentPerm  MaxPerm
            -----  ------------  -----------  -------
            """;
    private static final String FIRST = "    0  ETL                 1,204   9,000.\n";
    private static final String LAST = "    1  ETL                 8,000   9,000.\n";
    private static final String REPORT = TITLES + FIRST + LAST;
    private static final String RULE = "                     -----------\n";
    private static final String SUM = RULE + "   Sum(CurrentPerm)        9,204\n";
    private static final String OTHER_QUERY = """
            DatabaseName  Sum(CurrentPerm)  Count(*)
            ------------  ----------------  --------
            ETL                      9,204         2
            """;

    private static String announcing(int rows, String result) {
        return " *** Query completed. " + rows + " rows found.\n *** Total elapsed time was 1 second.\n\n" + result;
    }

    static Stream<Arguments> wholeFiles() {
        return Stream.of(
                argumentSet("one summed column", REPORT + SUM),
                argumentSet("a count with the total", announcing(3, REPORT + SUM)),
                argumentSet("a count without it", announcing(2, REPORT + SUM)),
                argumentSet("an average", REPORT + RULE + "Average(CurrentPerm)       4,602\n"),
                argumentSet("a maximum with a title", REPORT + RULE + "   Hottest of 2 AMPs       8,000\n"),
                argumentSet("a total too wide for its format", REPORT + RULE + "   Sum(CurrentPerm)  ***********\n"),
                argumentSet(
                        "a count of AMPs",
                        REPORT + "-----                -----------\n    2                      9,204\n"),
                argumentSet("a total on two lines", announcing(3, REPORT + """
                                                          -------
                                            Sum(MaxPerm)   18,000
                        """ + SUM)),
                argumentSet("a page break before the total", REPORT + "\f26/06/01   Space   Page  2\n" + TITLES + SUM),
                argumentSet("appended exports", REPORT + REPORT + SUM + REPORT + SUM),
                argumentSet("an underline between rows", TITLES + FIRST + "-".repeat(41) + "\n" + LAST),
                argumentSet(
                        "a message between rows",
                        announcing(2, TITLES + FIRST + " *** Growing Buffer to 65473\n" + LAST)),
                argumentSet("a heading above the titles", announcing(2, "Nightly space\n" + REPORT)),
                argumentSet("commas as separator", announcing(2, """
                        Vproc,DatabaseName,CurrentPerm,MaxPerm
                        --------------------------------------
                            0,ETL         ,      1,204, 9,000.
                            1,ETL         ,      8,000, 9,000.
                        """)),
                argumentSet("Total under Vproc", CSV + "Total,,9204,18000\n"),
                argumentSet("All under Vproc", CSV + "ALL,ETL,9204,18000\n"),
                argumentSet("a sum of Vproc too", CSV + "1,Total,9204,18000\n"),
                argumentSet(
                        "a label beside that sum",
                        "," + HEADER + ROWS.replaceAll("(?m)^", ",") + "Total,1,,9204,18000\n"),
                argumentSet("a total on top", HEADER + ",Grand Total,9204,\n,ETL Total,9204,\n" + ROWS),
                argumentSet("a total above the header", "Total,,9204,18000\n" + CSV),
                argumentSet("other languages", CSV + ",Total ETL,9204,\n,Gesamtergebnis,9204,\n"),
                argumentSet("a spreadsheet's average", CSV + "-----,-----,-----,-----\n,ETL Average,4602,9000\n"),
                argumentSet("a rounded total", CSV + "Total,,9.20E+03,1.8E+04\n"),
                argumentSet("ROLLUP with the highest limit", HEADER + "?,ETL,9204,9000\n" + ROWS),
                argumentSet("ROLLUP joined to itself", (CSV + "?,ETL,9204,18000\n").repeat(2) + "\u001A"),
                argumentSet(
                        "aggregate titles",
                        "Vproc,DatabaseName,Min(CurrentPerm),SUM(s.CurrentPerm),Maximum(MaxPerm)\n"
                                + ROWS.replace("ETL", "ETL,1")),
                argumentSet("a pivot table's titles", "Vproc,DatabaseName,Sum of CurrentPerm,Max of MaxPerm\n" + ROWS),
                argumentSet(
                        "a column beside its sum", "Sum(CurrentPerm)," + HEADER + ROWS.replaceAll("(?m)^", "9204,")));
    }

    @ParameterizedTest
    @MethodSource("wholeFiles")
    void totalsAndOtherLinesLeaveTheRowsAsTheyAre(String text) {
        assertThat(samples(text)).extracting(SpaceSample::getUsedBytes).containsExactly(List.of(1204L, 8000L));
    }

    static Stream<Arguments> brokenFiles() {
        return Stream.of(
                Arguments.of(
                        TITLES + FIRST + SUM, "line 5: .* its CurrentPerm is 9204 where its rows add up to 1204.*"),
                Arguments.of(CSV + "Total,,9.22E+03,\n", "line 4: .* is 9220 where its rows add up to 9204.*"),
                Arguments.of(CSV + "Total,,1E+04,\n", "line 4: .* is 10000 where.*"),
                Arguments.of(CSV + ",ETL,8000,9000\n", "line 4: this row has no Vproc, so it is read as a total.*"),
                Arguments.of(CSV + "?,HR,9204,18000\n", "line 4: .* the file has no rows for it.*"),
                Arguments.of(CSV + ",HR,,\n", "line 4: the row has no Vproc and no figures"),
                Arguments.of(
                        announcing(4, REPORT + SUM), "line 1: the report announces 4 rows, but holds 2 and 1 of.*"),
                Arguments.of(announcing(2, REPORT) + ".QUIT\n" + LAST, "line 1: .* announces 2 rows, but holds 3.*"),
                Arguments.of(announcing(2, REPORT) + "0,HR,5,9\n", "line 8: this looks like a row.*"),
                Arguments.of(announcing(3, "Nightly space\n" + REPORT), "line 1: the report announces 3 rows.*"),
                Arguments.of(LAST + TITLES + FIRST, "line 1: this looks like a row, but it belongs to no titles.*"),
                Arguments.of("""
                        HR            T                    5
                        DatabaseName  TableName  CurrentPerm
                        ------------  ---------  -----------
                        HR            U                    6
                        """, "line 1: this looks like a row.*"),
                Arguments.of("0,HR,5,9\n" + CSV, "line 1: this looks like a row, but the header is below it.*"),
                Arguments.of("DatabaseName,TableName,CurrentPerm\nHR,T,5\n" + CSV, "line 2: this looks like a row.*"),
                Arguments.of(REPORT + " *** Warning: RetLimit exceeded.\n", "line 5: BTEQ reports.*"),
                Arguments.of(
                        REPORT + "AMP  DB  Used  Quota\n---  --  ----  -----\n  0  HR     9      9\n",
                        "line 5: these look like rows for each AMP.*"),
                Arguments.of("""
                        Vproc  DatabaseName  CurrentPerm  MaxPerm
                        -----  ------------  -----------  -------
                          CurrentSpool  MaxSpool
                          ------------  --------
                        """ + FIRST + "             5         9\n", "line 1: .*FOLDLINE OFF"),
                Arguments.of(
                        CSV.replace("CurrentPerm", "Average(CurrentPerm)"),
                        "line 1: .*\"Average\\(CurrentPerm\\)\" cannot stand for it.*"));
    }

    @ParameterizedTest
    @MethodSource("brokenFiles")
    void aWrongTotalOrALineThatWouldBeLostIsRefused(String text, String message) {
        assertThatThrownBy(() -> samples(text)).isInstanceOf(BadUsage.class).hasMessageMatching(".*f0, " + message);
    }

    @Test
    void roundedRowsMayAddUpToSomethingNearTheirTotal() {
        assertThat(samples(HEADER + "0,A,1.23E+09,2E+09\n1,A,1.23E+09,2E+09\n,Total,2469000000,\n"))
                .extracting(SpaceSample::getUsedBytes)
                .containsExactly(List.of(1_230_000_000L, 1_230_000_000L));
    }

    @Test
    void eachSubtotalOfAHistoryIsAboutItsOwnRows() {
        String history = "CollectedAt," + HEADER + """
                2026-05-01,0,A,1,9
                2026-05-01,1,A,2,9
                ,,A Total,3,18
                2026-05-02,0,A,3,9
                2026-05-02,1,A,4,9
                ,,A Total,7,18
                2026-05-01,?,A,3,18
                ?,1,A,6,18
                """;
        assertThat(samples(history))
                .extracting(SpaceSample::getUsedBytes)
                .containsExactly(List.of(1L, 2L), List.of(3L, 4L));
        assertThatThrownBy(() -> samples(history.replace("A,6", "A,7"))).hasMessageContaining("line 9");
    }

    @Test
    void theResultOfAnotherQueryIsLeftOutWithAWarning() {
        List<String> warnings = new ArrayList<>();

        assertThat(Exported.events(
                        SpaceSample.class, Exported.IN_UTC, warnings::add, OTHER_QUERY + REPORT + OTHER_QUERY))
                .isEqualTo(samples(CSV));
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("f0, line 1: left out the result of another query, titled \"DatabaseName Sum(CurrentPerm)");
    }
}
