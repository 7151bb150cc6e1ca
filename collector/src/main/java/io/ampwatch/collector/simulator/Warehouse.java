package io.ampwatch.collector.simulator;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A simulated Teradata system. One seed and one series of calls always give the same telemetry. */
public final class Warehouse {
    private static final long ROUTINE_QUOTA_BYTES = 10_000_000_000L;

    /** So many rows for each AMP that a batch leaves next to no AMP unchanged. */
    private static final int ROUTINE_ROWS_PER_AMP = 12;

    private final String system;
    private final int amps;
    private final int softLimitPercent;
    private final SplittableRandom random;
    private final List<Space> spaces = new ArrayList<>();
    private final List<Job> routine = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();

    public Warehouse(String system, int amps, int softLimitPercent, long seed) {
        this.system = system;
        this.amps = amps;
        this.softLimitPercent = softLimitPercent;
        random = new SplittableRandom(seed);
    }

    public Space create(String database, SpaceKind kind, long limitBytes, int skewPercent) {
        Space space = new Space(database, kind, amps, softLimitPercent);
        space.modify(limitBytes, skewPercent);
        spaces.add(space);
        return space;
    }

    /** An empty table on all AMPs. */
    public Table table(Space space, String name, String primaryIndex) {
        Table table = new Table(space, name, primaryIndex);
        tables.add(table);
        return table;
    }

    public void drop(Space space) {
        spaces.remove(space);
    }

    public void drop(Table table) {
        table.empty();
        tables.remove(table);
    }

    /** A job that the caller steps, which writes to a table. */
    public Job job(Job.Type type, Table table, RowBatch batch, int batches) {
        return new Job(type, table, batch, batches, random.split());
    }

    /** A job that the caller steps. */
    public Job job(Job.Type type, Space space, RowBatch batch, int batches) {
        return job(type, new Table(space, "", ""), batch, batches);
    }

    /** Adds healthy spaces whose every AMP changes in every round: the demo's background, and load for benchmarks. */
    public void addRoutineSpaces(int count) {
        for (int i = 0; i < count; i++) {
            int number = spaces.size();
            SpaceKind kind = number % 4 == 0 ? SpaceKind.SPOOL : SpaceKind.PERM;
            String name = (kind == SpaceKind.SPOOL ? "ETL_" : "MART_") + number;
            Space space = create(name, kind, ROUTINE_QUOTA_BYTES * amps, 0);
            long[] standing = new long[amps];
            Arrays.fill(standing, ROUTINE_QUOTA_BYTES / 100 * random.nextInt(5, 60));
            space.write(standing);
            RowBatch batch = new RowBatch(ROUTINE_ROWS_PER_AMP * amps, random.nextLong(100_000, 400_000), 0);
            routine.add(job(Job.Type.SQL, space, batch, random.nextInt(20, 120)));
        }
    }

    /** A simulated sample as a record per AMP. Any other event has none. */
    public static Stream<AmpReading> readings(SpaceEvent event) {
        if (!(event.getEvent() instanceof SpaceSample sample)) {
            return Stream.empty();
        }
        return IntStream.range(0, sample.getAmps())
                .mapToObj(amp -> AmpReading.newBuilder()
                        .setSystem(event.getSystem())
                        .setDatabase(sample.getDatabase())
                        .setKind(sample.getKind())
                        .setSampledAt(sample.getSampledAt())
                        .setAmps(sample.getAmps())
                        .setVproc(amp)
                        .setQuotaBytes(sample.getLimitBytes() / sample.getAmps())
                        .setSkewPercent(sample.getSkewPercent())
                        .setUsedBytes(sample.getUsedBytes().get(amp))
                        .setPeakBytes(requireNonNull(sample.getPeakBytes()).get(amp))
                        .build());
    }

    int spaces() {
        return spaces.size();
    }

    /** Reports every table, with its statistics, as a live collector would. */
    public void tableRound(Instant at, Duration interval, Consumer<TableEvent> out) {
        tables.forEach(table -> out.accept(new TableEvent(system, table.reading(at))));
        for (TableFeed feed : List.of(TableFeed.STATISTICS, TableFeed.SIZES)) {
            out.accept(new TableEvent(
                    system, new TableRoundEnd(feed, at, tables.size(), false, (int) interval.toSeconds(), false)));
        }
    }

    /** Moves the routine jobs on by one batch, then reports every space as a live collector would. */
    public void round(Instant at, Duration interval, Consumer<SpaceEvent> out) {
        for (Job job : routine) {
            if (job.state() == Job.State.DONE) {
                job.clear();
            }
            job.step();
        }
        spaces.forEach(space -> out.accept(new SpaceEvent(system, space.sample(at))));
        out.accept(
                new SpaceEvent(system, new RoundEnd(at, spaces.size(), false, (int) interval.toSeconds(), List.of())));
    }
}
