package io.ampwatch.rules.tables.analysis;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Point;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One piece of evidence of how far a table has changed since a moment.
 *
 * @param share of what it held then
 * @param rows how many rows that is
 * @param words the proof, to follow "since then"
 */
public record TableChange(double share, double rows, Supplier<String> words) {
    /** A change in size is only a stand-in, so it is not used while a row count or counters are about as recent. */
    private static final long AS_RECENT = Duration.ofDays(2).toMillis();

    /** Of the proofs, one that exceeds the thresholds if there is any, and then the largest. */
    static Comparator<TableChange> byWeight(Thresholds thresholds) {
        return Comparator.comparing((TableChange change) -> change.exceeds(thresholds))
                .thenComparing(TableChange::share);
    }

    /** From the latest row count, if that is newer than the moment. */
    static Optional<TableChange> inRowCount(TableState state, long moment, long rowsThen) {
        return new TimeSeries(state.getRows())
                .latestFrom(moment + 1)
                .map(now -> ofRows(
                        Math.abs(now.getValue() - rowsThen),
                        rowsThen,
                        () -> "the row count went from " + Units.count(rowsThen) + " to "
                                + Units.count(now.getValue())));
    }

    static Optional<TableChange> inCounters(TableState state, long moment, long rowsThen, boolean trusting) {
        TimeSeries changes = new TimeSeries(state.getChanges());
        return changes.baseline(moment, trusting)
                .map(changes::countedSince)
                .map(count -> ofRows(
                        count,
                        rowsThen,
                        () -> Units.count(count) + " rows were inserted, deleted or updated, of "
                                + Units.count(rowsThen)));
    }

    /** A small table's size moves by whole blocks, and says little of its rows. */
    static Optional<TableChange> inSize(
            TableState state, long moment, long rowsThen, boolean trusting, Thresholds thresholds) {
        TimeSeries bytes = new TimeSeries(state.getBytes());
        return bytes.baseline(moment, trusting)
                .flatMap(start -> bytes.latest()
                        .filter(now -> lastCounted(state) < Math.max(moment, now.getAt() - AS_RECENT))
                        .filter(now -> Math.max(start.getValue(), now.getValue())
                                > thresholds.statistics().smallTableMb() * 1_000_000L)
                        .map(now -> {
                            double share = Math.abs(now.getValue() - start.getValue())
                                    / Math.max(1.0, (double) start.getValue());
                            return new TableChange(
                                    share,
                                    rowsThen == 0 ? Double.POSITIVE_INFINITY : share * rowsThen,
                                    () -> "the size went from " + Units.bytes(start.getValue()) + " to "
                                            + Units.bytes(now.getValue()));
                        }));
    }

    boolean exceeds(Thresholds thresholds) {
        return share > thresholds.statistics().changedPercent() / 100.0
                && rows > thresholds.statistics().changedRows();
    }

    private static TableChange ofRows(long rows, long rowsThen, Supplier<String> words) {
        return new TableChange((double) rows / Math.max(1, rowsThen), (double) rows, words);
    }

    private static long lastCounted(TableState state) {
        return Math.max(
                requireNonNullElse(state.getRowsCountedAt(), Instant.EPOCH).toEpochMilli(),
                new TimeSeries(state.getChanges()).latest().map(Point::getAt).orElse(0L));
    }
}
