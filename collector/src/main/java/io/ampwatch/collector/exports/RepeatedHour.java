package io.ampwatch.collector.exports;

import io.ampwatch.collector.exports.Sheet.Row;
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
import java.util.Iterator;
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
            List.of(Columns.DATABASE, Columns.TABLE, Columns.VPROC, TableView.STATS_ID, TableView.COLUMN);

    private record Visit(String series, int line, Moment time, int contentHash) {
        static final Comparator<Visit> BY_SERIES =
                Comparator.comparing(Visit::series).thenComparingInt(Visit::line);
    }

    private final Origin origin;

    RepeatedHour(Origin origin) {
        this.origin = origin;
    }

    /** The numbers of the lines whose time is the later of its two meanings. */
    BitSet secondPass(Sheet sheet, Function<Row, Moment> times, Path scratch) throws IOException {
        BitSet lines = new BitSet();
        try (DiskSort<Visit> sort = new DiskSort<>(new Codec(), Visit.BY_SERIES, scratch);
                Stream<Row> rows = sheet.rows()) {
            rows.filter(row -> !row.isTotal())
                    .forEach(row -> visit(row, times.apply(row)).ifPresent(sort::add));
            List<Visit> series = new ArrayList<>();
            for (Iterator<Visit> sorted = sort.sorted(); sorted.hasNext(); ) {
                Visit visit = sorted.next();
                if (!series.isEmpty() && !series.get(0).series().equals(visit.series())) {
                    mark(series, lines);
                    series.clear();
                }
                series.add(visit);
            }
            mark(series, lines);
        }
        return lines;
    }

    private Optional<Visit> visit(Row row, Moment time) {
        ZoneOffsetTransition change =
                origin.timeZone().getRules().nextTransition(time.earlier().minus(NEAR));
        if (change == null || change.getInstant().isAfter(time.earlier().plus(NEAR))) {
            return Optional.empty();
        }
        String series = SERIES.stream().map(row::text).collect(Collectors.joining("\t"));
        return Optional.of(new Visit(
                Names.fold(series) + "\t" + change.toEpochSecond(),
                Math.toIntExact(row.place().line()),
                time,
                row.cells().hashCode()));
    }

    /** A row that repeats the one before it shares its pass, unless the series has a sample only every hour. */
    private void mark(List<Visit> series, BitSet lines) {
        Set<Moment> times = series.stream().map(Visit::time).collect(Collectors.toSet());
        boolean hourly =
                times.size() > 1 && times.stream().filter(Moment::repeats).count() == 1;
        List<Visit> distinct = new ArrayList<>();
        for (Visit visit : series) {
            if (distinct.isEmpty() || hourly || !repeats(visit, distinct.get(distinct.size() - 1))) {
                distinct.add(visit);
            }
        }
        inSecondPass(distinct).forEach(visit -> lines.set(visit.line()));
        for (int i = 1; i < series.size() && !hourly; i++) {
            if (repeats(series.get(i), series.get(i - 1))) {
                lines.set(series.get(i).line(), lines.get(series.get(i - 1).line()));
            }
        }
    }

    private static boolean repeats(Visit visit, Visit before) {
        return visit.time().equals(before.time()) && visit.contentHash() == before.contentHash();
    }

    private List<Visit> inSecondPass(List<Visit> series) {
        List<Visit> reversed = new ArrayList<>(series);
        Collections.reverse(reversed);
        List<List<Visit>> readings = new ArrayList<>();
        for (List<Visit> oldestFirst : List.of(series, reversed)) {
            Optional<List<Visit>> afterStep = afterStepBack(oldestFirst);
            if (afterStep.filter(List::isEmpty).isPresent()) {
                return liesInSecondPass(oldestFirst) ? series : List.of();
            }
            afterStep.ifPresent(readings::add);
        }
        return readings.size() == 1 ? readings.get(0) : List.of();
    }

    /** The visits that must be the later time for the series to rise; nothing if it cannot rise even so. */
    private static Optional<List<Visit>> afterStepBack(List<Visit> series) {
        List<Visit> later = new ArrayList<>();
        Instant reached = Instant.MIN;
        for (Visit visit : series) {
            if (visit.time().earlier().isAfter(reached)) {
                reached = visit.time().earlier();
            } else if (visit.time().later().isAfter(reached)) {
                reached = visit.time().later();
                later.add(visit);
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(later);
    }

    /** A series that never steps back is in the second pass if it begins there and runs on, or has just been made. */
    private boolean liesInSecondPass(List<Visit> oldestFirst) {
        if (oldestFirst.isEmpty() || !oldestFirst.get(0).time().repeats()) {
            return false;
        }
        Moment last = oldestFirst.get(oldestFirst.size() - 1).time();
        Instant arrival = origin.arrival();
        return !last.repeats() || (arrival != null && !last.later().isAfter(arrival.plus(CLOCK_ERROR)));
    }

    private static final class Codec implements DiskSort.Codec<Visit> {
        @Override
        public void write(Visit visit, BinaryEncoder out) throws IOException {
            out.writeString(visit.series());
            out.writeInt(visit.line());
            out.writeLong(visit.time().earlier().toEpochMilli());
            out.writeLong(visit.time().later().toEpochMilli());
            out.writeInt(visit.contentHash());
        }

        @Override
        public Visit read(BinaryDecoder in) throws IOException {
            return new Visit(
                    in.readString(),
                    in.readInt(),
                    new Moment(Instant.ofEpochMilli(in.readLong()), Instant.ofEpochMilli(in.readLong())),
                    in.readInt());
        }

        @Override
        public int bytes(Visit visit) {
            return 192 + 2 * visit.series().length();
        }
    }
}
