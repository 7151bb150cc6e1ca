package io.ampwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTablesTest {
    private static final String STATISTICS = """
            DatabaseName,TableName,StatsId,RowCount,LastCollectTimeStamp,CurrentRowCount,AccessCount
            HR,BIG,1,9000000,2026-03-01,18000000,
            HR,BIG_BARELY_CHANGED,1,9000000,2026-03-01,10000000,
            HR,BIG_UNUSED,1,9500000,2026-03-01,19000000,0
            HR,SMALL_BUSY,1,2000000,2026-03-01,4000000,9999999
            HR,STG_LOAD,1,90000000,2026-03-01,190000000,
            HR,EMPTIED,1,90000000,2026-03-01,0,
            HR,FINE,1,90000000,2026-03-01,90000000,
            """;

    @TempDir
    Path folder;

    private String check(String... args) {
        StringWriter out = new StringWriter();
        Main.run(
                new PrintWriter(out),
                new PrintWriter(out),
                Stream.concat(Stream.of("check", "--as-of=2026-03-02"), Stream.of(args))
                        .toArray(String[]::new));
        return out.toString();
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private List<String> script(String thresholds, String limit) throws IOException {
        return check(
                        file("a", STATISTICS),
                        "--format=sql",
                        "--max-statements=" + limit,
                        "--config=" + file("b", "thresholds: " + thresholds))
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("-- "))
                .map(line -> line.replaceAll("^COLLECT STATISTICS ON \"HR\"\\.\"(\\w+)\";$", "$1"))
                .toList();
    }

    @Test
    void theScriptRanksBySizeChangeAndUseAndLeavesOutStaging() throws IOException {
        assertThat(script("[{table: 'stg_*', staging: true}]", "9"))
                .containsExactly("SMALL_BUSY", "BIG", "BIG_UNUSED", "BIG_BARELY_CHANGED");
        assertThat(script("[]", "2")).containsExactly("STG_LOAD", "SMALL_BUSY");
    }

    @Test
    void thresholdsReachTablesByTheirNamesButNotThroughAKind() throws IOException {
        assertThat(script(
                        "[{table: 'S*', ignore: true}, {database: hr, changedPercent: 50}, {kind: perm, ignore: true}]",
                        "9"))
                .containsExactly("BIG", "BIG_UNUSED");
        assertThat(script("[{table: T, nearPercent: 50}]", "9"))
                .singleElement()
                .asString()
                .contains("line 1: thresholds.table cannot");
    }

    @Test
    void theManualShowsWhatTheExamplesReallyGive() throws IOException {
        List<String> report = check("../examples/tables.csv", "../examples/statistics.csv")
                .lines()
                .toList();
        assertThat(Files.readAllLines(Path.of("../docs/tables.md"))).containsSequence(report.subList(3, 9));
    }

    @Test
    void aSystemThatSamplesAllAmpsHasNoSkewedSamplesAndNeedsNoAdvice() throws IOException {
        String[] files = {"../examples/tables.csv", "../examples/statistics.csv", "--format=json", "--all"};
        assertThat(check(files)).contains("\"reasons\":[\"skewed\"]", "\"helped\":[\"STAGE_ORDERS.ORDERS_IN\"]");
        files[3] = "--config=" + file("a", "systems: [{name: prod, randomAmpSampling: a}]");
        assertThat(check(files)).doesNotContain("amp-sample").contains("\"sampling\": null");
    }

    @Test
    void aHistoryOfSizesShowsGrowthSinceTheCollectionAndTheRecollection() throws IOException {
        String sizes = file("a", """
                CollectedAt,Vproc,DatabaseName,TableName,CurrentPerm
                2026-02-01 06:00,0,HR,T,1e9
                2026-02-09 06:00,0,HR,T,2e9
                """);
        String statistics = file("b", """
                CollectedAt,DatabaseName,TableName,RowCount,LastCollectTimeStamp
                2026-02-01 06:05,HR,T,1e6,2026-02-01 02:00
                2026-02-10 06:05,HR,T,2e6,2026-02-10 02:00
                """);
        assertThat(check(sizes, statistics))
                .containsSubsequence(
                        "02-09 06:00 UTC  INFO",
                        "from 1 GB to 2 GB",
                        "02-10 06:05 UTC  RESOLVED",
                        "1 table: no findings");
    }
}
