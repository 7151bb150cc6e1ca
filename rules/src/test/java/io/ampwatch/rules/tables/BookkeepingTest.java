package io.ampwatch.rules.tables;

import static io.ampwatch.rules.tables.Catalog.GB;
import static io.ampwatch.rules.tables.Catalog.KB;
import static io.ampwatch.rules.tables.Catalog.MB;
import static io.ampwatch.rules.tables.Catalog.at;
import static io.ampwatch.rules.tables.Catalog.size;
import static io.ampwatch.rules.tables.Catalog.summary;
import static io.ampwatch.rules.tables.Catalog.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.AmpSample;
import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.Spoiled;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.Uncounted;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.TableContract;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BookkeepingTest {
    private static final long[] BYTES = {0, 1, 4 * KB, 16 * KB, 20 * MB, 2 * GB, Contract.MAX_AMP_BYTES};
    private static final long[] ROWS = {0, 1, 5000, 1_000_000, TableContract.MAX_ROWS};

    @Property(tries = 60, seed = "41")
    void anyValidTelemetryKeepsCountsRankingsAndAlertsInStepWithTheTables(@ForAll long seed) {
        Random random = new Random(seed);
        Catalog catalog = new Catalog();
        for (int step = 0; step < 200; step++) {
            Object event = event(random, step / 10 + (random.nextInt(8) == 0 ? -random.nextInt(99) : 0));
            TableContract.check(new TableEvent("prod", event), time(999));
            catalog.send(event);
        }
        catalog.review();

        List<TableState> tables = catalog.stores.tables().first("", 99);
        List<TableTally> tallies = tables.stream().map(TableTally::of).toList();
        assertThat(catalog.stores.systems().get("PROD").getCounts())
                .isEqualTo(tallies.stream()
                        .flatMap(tally -> tally.tags().stream())
                        .collect(Collectors.toMap(tag -> tag, tag -> 1, Integer::sum)));
        assertThat(catalog.stores.index().first("PROD/", 999))
                .containsExactlyInAnyOrderElementsOf(tallies.stream()
                        .flatMap(tally -> tally.places().values().stream())
                        .toList());
        for (TableState table : tables) {
            assertThat(Stream.of("amp-sample", "stale-statistics", "table-map", "table-skew")
                            .filter(rule -> catalog.firing(
                                            rule, table.getStatus().getTable())
                                    .isPresent()))
                    .isEqualTo(table.getStatus().getFiring());
            assertThat(catalog.watch.firing(table))
                    .hasSameSizeAs(table.getStatus().getFiring());
        }
    }

    private static Object event(Random random, int hour) {
        TableReading.Builder reading = at(hour, "T" + random.nextInt(5));
        long rows = ROWS[random.nextInt(ROWS.length)];
        double earlier = hour - random.nextInt(3) * random.nextInt(999);
        return switch (random.nextInt(10)) {
            case 0 ->
                new TableRoundEnd(
                        TableFeed.values()[random.nextInt(2)],
                        time(hour),
                        random.nextInt(3),
                        false,
                        random.nextInt(2),
                        false);
            case 1 ->
                new DatabaseRoom("HR", 1, random.nextBoolean() ? null : (Long) BYTES[random.nextInt(BYTES.length)]);
            case 2 -> reading.setRows(rows).setAccesses(rows).build();
            case 3 ->
                reading.setCounters(
                                random.nextBoolean()
                                        ? new Uncounted()
                                        : new ChangeCounters(rows, rows, rows, time(earlier)))
                        .build();
            case 4 ->
                reading.setSample(random.nextInt(4) == 0 ? new Spoiled() : new AmpSample(1, rows))
                        .build();
            case 5 ->
                reading.setStatistics(List.of(
                                        new Statistic("C", time(earlier), rows, random.nextBoolean(), 2.0),
                                        summary(hour, 7))
                                .subList(0, random.nextInt(3)))
                        .build();
            default -> reading.setSize(anySize(random)).build();
        };
    }

    private static TableSize anySize(Random random) {
        int hottest = random.nextInt(BYTES.length);
        int amps = List.of(1, 4, 40, Contract.MAX_AMPS).get(random.nextInt(4));
        TableSize size = size(amps, BYTES[hottest], BYTES[random.nextInt(hottest + 1)]);
        size.setMapKind(random.nextBoolean() ? MapKind.SPARSE : MapKind.CONTIGUOUS);
        size.setMapName(random.nextInt(5) == 0 ? null : "M" + amps);
        size.setColocationName("C" + random.nextInt(2));
        size.setPrimaryIndex(List.of("ID"));
        return size;
    }
}
