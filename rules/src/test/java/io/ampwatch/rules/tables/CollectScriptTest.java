package io.ampwatch.rules.tables;

import static io.ampwatch.rules.tables.Catalog.GB;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.TrustedRecords;
import io.ampwatch.schemas.text.Units;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CollectScriptTest {
    static {
        TrustedRecords.register();
    }

    private static TableStatus table(String name, Long bytes, long worth) {
        return TableStatus.newBuilder()
                .setSystem("prod")
                .setDatabase("HR")
                .setTable(name)
                .setSampledAt(Instant.EPOCH)
                .setUsedBytes(bytes)
                .setCollectWorth(worth)
                .setCollectSql(name + "\n")
                .build();
    }

    private static List<String> script(int statements, String maxScan, TableStatus... tables) {
        Long bytes = maxScan == null ? null : Units.parseBytes("max-scan", maxScan);
        return new CollectScript(Stream.of(tables), new CollectScript.Budget(statements, bytes))
                .text("prod", Instant.EPOCH, table -> List.of())
                .lines()
                .skip(2)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    @Test
    void twoTablesThatAreWorthMoreTogetherBeatTheOneThatFillsTheBudget() {
        assertThat(script(
                        9,
                        "0.1 tb",
                        table("BIG", 100 * GB, 10),
                        table("A", 40 * GB, 7),
                        table("B", 60 * GB, 8),
                        table("VAST", 900 * GB, 99)))
                .containsExactly(
                        "-- Scans 100 GB in 2 tables, of a budget of 100 GB.",
                        "-- Left out: 1 TB in 2 tables. The most worthwhile of them:",
                        "--   HR.VAST (900 GB)",
                        "--   HR.BIG (100 GB)",
                        "B",
                        "A");
    }

    @Test
    void aCheapTableDoesNotCrowdOutTheBestOne() {
        assertThat(script(9, "100GB", table("BIG", 100 * GB, 10), table("CHEAP", GB, 5)))
                .endsWith("BIG")
                .doesNotContain("CHEAP");
    }

    @Test
    void aTableOfUnknownSizeIsCollectedOnlyWithoutABudget() {
        TableStatus[] tables = {table("UNSIZED", null, 9), table("A", GB, 1)};

        assertThat(script(9, null, tables))
                .containsExactly(
                        "-- Scans 1 GB in 1 table and 1 table of unknown size.",
                        "-- Nothing else is left out.",
                        "UNSIZED",
                        "A");
        assertThat(script(9, "1TB", tables))
                .contains("--   HR.UNSIZED (size unknown)")
                .doesNotContain("UNSIZED");
    }

    @Test
    void whatTheNumberOfStatementsLeavesOutIsCountedInFullAndNamedInPart() {
        TableStatus[] tables = IntStream.rangeClosed(1, 20_000)
                .mapToObj(i -> table("T" + i, GB, i))
                .toArray(TableStatus[]::new);

        assertThat(script(1, null, tables))
                .hasSize(8)
                .containsSequence(
                        "-- Left out: 20 TB in 19,999 tables. The most worthwhile of them:", "--   HR.T19999 (1 GB)")
                .endsWith("T20000");
    }
}
