package io.ampwatch.collector.simulator;

import io.ampwatch.schemas.avro.AmpSample;
import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableSize;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** A simulated table on all AMPs, with its statistics and its change counters. */
public final class Table {
    private final Space space;
    private final String name;
    private final String primaryIndex;
    private final long[] bytes;
    private final int sampledAmp;
    private final ChangeCounters counters = new ChangeCounters(0L, 0L, 0L, null);
    private long rows;
    private List<Statistic> statistics = List.of();

    Table(Space space, String name, String primaryIndex) {
        this.space = space;
        this.name = name;
        this.primaryIndex = primaryIndex;
        bytes = new long[space.amps()];
        sampledAmp = Math.floorMod(name.hashCode(), bytes.length);
    }

    /** What COLLECT STATISTICS does, on the primary index. It resets the counters. */
    public void collect(Instant at) {
        statistics = List.of(new Statistic(primaryIndex, at, rows, true, 0.0));
        collectSummary(at);
    }

    /** What COLLECT SUMMARY STATISTICS does. It resets the counters too, and leaves the columns' statistics. */
    public void collectSummary(Instant at) {
        statistics = Stream.concat(
                        Stream.of(new Statistic(null, at, rows, true, 0.0)),
                        statistics.stream().filter(statistic -> statistic.getColumns() != null))
                .toList();
        counters.setInserted(0);
        counters.setDeleted(0);
        counters.setUpdated(0);
        counters.setSince(at);
    }

    public void update(long count) {
        counters.setUpdated(counters.getUpdated() + count);
    }

    public void empty() {
        delete(bytesByAmp(), rows);
    }

    /** The optimizer's estimate from one AMP, which is always the same one for a table. */
    public TableReading sample(Instant at) {
        long total = Math.max(1, Arrays.stream(bytes).sum());
        return about(at)
                .setSample(new AmpSample(1, Math.round((double) rows * bytes[sampledAmp] * bytes.length / total)))
                .build();
    }

    public long[] bytesByAmp() {
        return bytes.clone();
    }

    Space space() {
        return space;
    }

    void insert(long[] more, long count) {
        space.write(more);
        Arrays.setAll(bytes, amp -> bytes[amp] + more[amp]);
        rows += count;
        counters.setInserted(counters.getInserted() + count);
    }

    void delete(long[] less, long count) {
        space.release(less);
        Arrays.setAll(bytes, amp -> bytes[amp] - less[amp]);
        rows -= count;
        counters.setDeleted(counters.getDeleted() + count);
    }

    TableReading reading(Instant at) {
        LongSummaryStatistics sizes = Arrays.stream(bytes).summaryStatistics();
        int hottest = Arrays.stream(bytes).boxed().toList().indexOf(sizes.getMax());
        return about(at)
                .setSize(new TableSize(
                        bytes.length,
                        sizes.getSum(),
                        sizes.getMin(),
                        sizes.getMax(),
                        hottest,
                        "TD_Map1",
                        MapKind.CONTIGUOUS,
                        null,
                        List.of(primaryIndex),
                        false))
                .setStatistics(statistics)
                .setCounters(new ChangeCounters(
                        counters.getInserted(), counters.getDeleted(), counters.getUpdated(), counters.getSince()))
                .build();
    }

    private TableReading.Builder about(Instant at) {
        return TableReading.newBuilder()
                .setDatabase(space.database())
                .setTable(name)
                .setSampledAt(at);
    }
}
