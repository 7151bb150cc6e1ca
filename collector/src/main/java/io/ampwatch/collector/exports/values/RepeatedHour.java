package io.ampwatch.collector.exports.values;

import io.ampwatch.collector.RowGrouper;
import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.schemas.names.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;

/**
 * Finds the rows that belong to the second pass through the hour that repeats when summer time ends.
 *
 * <p>A series is the rows about one thing, such as one AMP of one database. However a file is ordered otherwise, each
 * series usually runs from oldest to newest or the other way, and the second pass begins where its clock steps back.
 * Where the order shows nothing, a time is the earlier one, and two rows that then collide are refused.
 */
final class RepeatedHour {
    /** Rows this near to the change of the clocks show which way their series runs. */
    private static final Duration NEAR = Duration.ofHours(3);

    /** How far Teradata's clock may be ahead of ours. */
    private static final Duration CLOCK_ERROR = Duration.ofMinutes(10);

    private static final List<String> SERIES =
            List.of(Columns.DATABASE, Columns.TABLE, Columns.VPROC, "StatsId", "ColumnName");

    private record SeriesRow(String series, int line, ParsedTime time, int contentHash) {
        static final Comparator<SeriesRow> BY_SERIES =
                Comparator.comparing(SeriesRow::series).thenComparingInt(SeriesRow::line);
    }

    private final ExportContext context;

    RepeatedHour(ExportContext context) {
        this.context = context;
    }

    /** The numbers of the lines whose time is the later of its two meanings. */
    BitSet secondPass(Sheet sheet, Function<Row, ParsedTime> times, Path scratch) throws IOException {
        BitSet lines = new BitSet();
        try (DiskSort<SeriesRow> sort = new DiskSort<>(new Codec(), SeriesRow.BY_SERIES, scratch);
                Stream<Row> rows = sheet.rows()) {
            rows.filter(row -> !row.isTotal())
                    .forEach(row -> entry(row, times.apply(row)).ifPresent(sort::add));
            RowGrouper<List<SeriesRow>> bySeries = new RowGrouper<>(series -> mark(series, lines));
            sort.sorted()
                    .forEachRemaining(
                            entry -> bySeries.of(entry.series(), ArrayList::new).add(entry));
            bySeries.end();
        }
        return lines;
    }

    private Optional<SeriesRow> entry(Row row, ParsedTime time) {
        ZoneOffsetTransition change =
                context.timeZone().getRules().nextTransition(time.earlier().minus(NEAR));
        if (change == null || change.getInstant().isAfter(time.earlier().plus(NEAR))) {
            return Optional.empty();
        }
        String series = SERIES.stream().map(row::text).collect(Collectors.joining("\t"));
        return Optional.of(new SeriesRow(
                Names.fold(series) + "\t" + change.toEpochSecond(),
                row.line(),
                time,
                row.cells().hashCode()));
    }

    /** An exact repeat of a row is in the same pass as that row, unless the series has only one sample an hour. */
    private void mark(List<SeriesRow> series, BitSet lines) {
        Set<ParsedTime> times = series.stream().map(SeriesRow::time).collect(Collectors.toSet());
        boolean hourly =
                times.size() > 1 && times.stream().filter(ParsedTime::repeats).count() == 1;
        List<SeriesRow> distinct = new ArrayList<>();
        for (SeriesRow entry : series) {
            if (distinct.isEmpty() || hourly || !repeats(entry, distinct.get(distinct.size() - 1))) {
                distinct.add(entry);
            }
        }
        inSecondPass(distinct).forEach(entry -> lines.set(entry.line()));
        for (int i = 1; i < series.size() && !hourly; i++) {
            if (repeats(series.get(i), series.get(i - 1))) {
                lines.set(series.get(i).line(), lines.get(series.get(i - 1).line()));
            }
        }
    }

    private static boolean repeats(SeriesRow entry, SeriesRow before) {
        return entry.time().equals(before.time()) && entry.contentHash() == before.contentHash();
    }

    private List<SeriesRow> inSecondPass(List<SeriesRow> series) {
        List<SeriesRow> reversed = new ArrayList<>(series);
        Collections.reverse(reversed);
        List<List<SeriesRow>> orders = new ArrayList<>();
        for (List<SeriesRow> oldestFirst : List.of(series, reversed)) {
            Optional<List<SeriesRow>> afterStep = afterStepBack(oldestFirst);
            if (afterStep.filter(List::isEmpty).isPresent()) {
                return liesInSecondPass(oldestFirst) ? series : List.of();
            }
            afterStep.ifPresent(orders::add);
        }
        return orders.size() == 1 ? orders.get(0) : List.of();
    }

    /** Gives the rows that must take their later time for the series to rise, or nothing if it cannot rise even so. */
    private static Optional<List<SeriesRow>> afterStepBack(List<SeriesRow> series) {
        List<SeriesRow> later = new ArrayList<>();
        Instant reached = Instant.MIN;
        for (SeriesRow entry : series) {
            if (entry.time().earlier().isAfter(reached)) {
                reached = entry.time().earlier();
            } else if (entry.time().later().isAfter(reached)) {
                reached = entry.time().later();
                later.add(entry);
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(later);
    }

    /** A series that never steps back is in the second pass if it begins there and runs on, or has just been made. */
    private boolean liesInSecondPass(List<SeriesRow> oldestFirst) {
        if (oldestFirst.isEmpty() || !oldestFirst.get(0).time().repeats()) {
            return false;
        }
        ParsedTime last = oldestFirst.get(oldestFirst.size() - 1).time();
        Instant arrival = context.arrival();
        return !last.repeats() || (arrival != null && !last.later().isAfter(arrival.plus(CLOCK_ERROR)));
    }

    private static final class Codec implements DiskSort.Codec<SeriesRow> {
        @Override
        public void write(SeriesRow entry, BinaryEncoder out) throws IOException {
            out.writeString(entry.series());
            out.writeInt(entry.line());
            out.writeLong(entry.time().earlier().toEpochMilli());
            out.writeLong(entry.time().later().toEpochMilli());
            out.writeInt(entry.contentHash());
        }

        @Override
        public SeriesRow read(BinaryDecoder in) throws IOException {
            return new SeriesRow(
                    in.readString(),
                    in.readInt(),
                    new ParsedTime(Instant.ofEpochMilli(in.readLong()), Instant.ofEpochMilli(in.readLong())),
                    in.readInt());
        }

        @Override
        public int bytes(SeriesRow entry) {
            return 192 + 2 * entry.series().length();
        }
    }
}
