package io.ampwatch.rules.tables.analysis;

import io.ampwatch.schemas.avro.Point;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import java.time.Instant;
import java.util.Optional;

/** What is known of a table's size. */
public final class TableSizes {
    /** Stands in for the size of a table of which only the rows are known. */
    private static final long BYTES_PER_ROW = 100;

    private TableSizes() {}

    /** The time of its latest size, which it must have. */
    public static Instant sizedAt(TableState state) {
        return Instant.ofEpochMilli(
                new TimeSeries(state.getBytes()).latest().orElseThrow().getAt());
    }

    /** From its latest size by AMP, or else from its latest total. */
    public static Optional<Long> usedBytes(TableState state) {
        return Optional.ofNullable(state.getSize())
                .map(TableSize::getUsedBytes)
                .or(() -> new TimeSeries(state.getBytes()).latest().map(Point::getValue));
    }

    /** At least 1, and from its rows where no size is known. */
    public static long estimatedBytes(TableState state) {
        long rows = state.getRows().stream().mapToLong(Point::getValue).max().orElse(0);
        return Math.max(1, usedBytes(state).orElse(rows * BYTES_PER_ROW));
    }
}
