package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.Thresholds;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Point;
import io.ampwatch.schemas.avro.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One proof of how far a table has changed since a moment.
 *
 * @param share of what it held then
 * @param rows how many rows that is
 * @param words the proof, to follow "since then"
 */
record Change(double share, double rows, Supplier<String> words) {
    /** A row count or counters this near to the latest size make the size a needless stand-in. */
    private static final long AS_RECENT = Duration.ofDays(2).toMillis();

    /** Of the proofs, one that exceeds the thresholds if there is any, and then the largest. */
    static Comparator<Change> byWeight(Thresholds thresholds) {
        return Comparator.comparing((Change change) -> change.exceeds(thresholds))
                .thenComparing(Change::share);
    }

    /** From the latest row count, if that is newer than the moment. */
    static Optional<Change> inRowCount(TableState state, long moment, long rowsThen) {
        return new Series(state.getRows())
                .latestFrom(moment + 1)
                .map(now -> ofRows(
                        Math.abs(now.getValue() - rowsThen),
                        rowsThen,
                        () -> "the row count went from " + Units.count(rowsThen) + " to "
                                + Units.count(now.getValue())));
    }

    static Optional<Change> inCounters(TableState state, long moment, long rowsThen, boolean trusting) {
        Series changes = new Series(state.getChanges());
        return changes.baseline(moment, trusting)
                .map(changes::countedSince)
                .map(count -> ofRows(
                        count,
                        rowsThen,
                        () -> Units.count(count) + " rows were inserted, deleted or updated, of "
                                + Units.count(rowsThen)));
    }

    /** A small table's size moves by whole blocks, and says little of its rows. */
    static Optional<Change> inSize(
            TableState state, long moment, long rowsThen, boolean trusting, Thresholds thresholds) {
        Series bytes = new Series(state.getBytes());
        return bytes.baseline(moment, trusting)
                .flatMap(start -> bytes.latest()
                        .filter(now -> lastCounted(state) < Math.max(moment, now.getAt() - AS_RECENT))
                        .filter(now ->
                                Math.max(start.getValue(), now.getValue()) > thresholds.smallTableMb() * 1_000_000L)
                        .map(now -> {
                            double share = Math.abs(now.getValue() - start.getValue())
                                    / Math.max(1.0, (double) start.getValue());
                            return new Change(
                                    share,
                                    rowsThen == 0 ? Double.POSITIVE_INFINITY : share * rowsThen,
                                    () -> "the size went from " + Units.bytes(start.getValue()) + " to "
                                            + Units.bytes(now.getValue()));
                        }));
    }

    boolean exceeds(Thresholds thresholds) {
        return share > thresholds.changedPercent() / 100.0 && rows > thresholds.changedRows();
    }

    private static Change ofRows(long rows, long rowsThen, Supplier<String> words) {
        return new Change((double) rows / Math.max(1, rowsThen), (double) rows, words);
    }

    private static long lastCounted(TableState state) {
        return Math.max(
                requireNonNullElse(state.getRowsCountedAt(), Instant.EPOCH).toEpochMilli(),
                new Series(state.getChanges()).latest().map(Point::getAt).orElse(0L));
    }
}
