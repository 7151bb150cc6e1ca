package io.ampwatch.benchmarks;

import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableSize;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded readings of tables on 500 AMPs, 500 to a database, of which about half deserve an alert. */
final class SimulatedTables {
    private static final int AMPS = 500;
    private static final int TABLES_PER_DATABASE = 500;

    private final SplittableRandom random = new SplittableRandom(1);

    /** Three in ten are tiny, one in twenty is skewed, and a tenth each have changed or lack statistics. */
    TableReading reading(int number, Instant at) {
        double kind = random.nextDouble();
        long each = kind < 0.3 ? 4096 : random.nextLong(100_000, 100_000_000);
        long hottest = kind > 0.95 ? each * 40 : each;
        long bytes = hottest + (AMPS - 1) * each;
        long rows = bytes / 200;
        Instant collected = at.minus(Duration.ofHours(random.nextInt(1, 2000)));
        List<Statistic> statistics = Stream.of(null, "ID", "LOADED_ON")
                .map(columns -> new Statistic(columns, collected, rows, true, 0.0))
                .toList();
        return TableReading.newBuilder()
                .setDatabase("DATABASE_" + number / TABLES_PER_DATABASE)
                .setTable("SIMULATED_TABLE_" + number)
                .setSampledAt(at)
                .setSize(new TableSize(
                        AMPS,
                        bytes,
                        each,
                        hottest,
                        random.nextInt(AMPS),
                        "TD_Map1",
                        MapKind.CONTIGUOUS,
                        null,
                        List.of("ID"),
                        false,
                        false))
                .setStatistics(random.nextInt(10) == 0 ? List.of() : statistics)
                .setCounters(new ChangeCounters(random.nextInt(10) == 0 ? rows : 0, 0L, 0L, collected))
                .build();
    }
}
