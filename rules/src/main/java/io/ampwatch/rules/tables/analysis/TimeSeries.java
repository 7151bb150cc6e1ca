package io.ampwatch.rules.tables.analysis;

import io.ampwatch.schemas.avro.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A few readings of one figure, oldest first. They may be added in any order. Times are in milliseconds. */
public record TimeSeries(List<Point> points) {
    /** The latest points are all kept, since news of a collection or a sample may come a few rounds late. */
    private static final int LATEST = 4;

    private static final long SAME_MOMENT = Duration.ofMinutes(1).toMillis();

    /** A point this many times nearer to a moment than the next one most likely shows how things stood then. */
    private static final int MUCH_NEARER = 10;

    /** Null if the series already has that time, or has merged a counter's points around it. */
    @Nullable
    List<Point> with(long at, long value) {
        int next = firstFrom(at);
        if (next < points.size()
                && (points.get(next).getAt() == at || points.get(next).getHidden() > 0)) {
            return null;
        }
        List<Point> longer = new ArrayList<>(points);
        longer.add(next, new Point(at, value, 0L));
        return longer;
    }

    /** Keeps the latest points and the neighbours of each moment. A counter keeps what the others counted. */
    List<Point> thinned(List<Long> moments, boolean counter) {
        List<Point> kept = new ArrayList<>();
        long counted = 0;
        for (int i = 0; i < points.size(); i++) {
            Point point = points.get(i);
            counted += counter && !kept.isEmpty() ? step(i) : 0;
            if (i >= points.size() - LATEST || isNeighbour(i, moments)) {
                long shown = counted == 0 ? 0 : rise(kept.get(kept.size() - 1), point);
                kept.add(new Point(point.getAt(), point.getValue(), counted - shown));
                counted = 0;
            }
        }
        return kept;
    }

    Optional<Point> latest() {
        return points.isEmpty() ? Optional.empty() : Optional.of(points.get(points.size() - 1));
    }

    /** The latest point, unless it is older than the moment. */
    Optional<Point> latestFrom(long moment) {
        return latest().filter(point -> point.getAt() >= moment);
    }

    public Optional<Point> lastBefore(long moment) {
        int next = firstFrom(moment);
        return next == 0 ? Optional.empty() : Optional.of(points.get(next - 1));
    }

    /**
     * The point that stands for a moment. That is the next one, since a change between two points may well have come
     * before the moment, as a load comes before its collection. A {@code trusting} caller takes a much nearer one too.
     */
    Optional<Point> baseline(long moment, boolean trusting) {
        int next = firstFrom(moment);
        if (next == points.size()) {
            return Optional.empty();
        }
        long after = points.get(next).getAt() - moment;
        long near = after == 0 ? 0 : Math.max(SAME_MOMENT, trusting ? after / MUCH_NEARER : 0);
        return lastBefore(moment)
                .filter(point -> moment - point.getAt() <= near)
                .or(() -> Optional.of(points.get(next)));
    }

    /** What a counter has counted since one of its points, through any resets. */
    long countedSince(Point start) {
        return IntStream.range(firstFrom(start.getAt()) + 1, points.size())
                .mapToLong(this::step)
                .sum();
    }

    /** How much of the time from a moment until now the points say nothing about. */
    long unwatched(long moment, long now) {
        int next = firstFrom(moment);
        if (next == points.size()) {
            return now - moment;
        }
        boolean bridged =
                next > 0 && points.get(next - 1).getValue() == points.get(next).getValue();
        return (bridged ? 0 : points.get(next).getAt() - moment)
                + now
                - points.get(points.size() - 1).getAt();
    }

    /** The times at which the figure had fallen to a tenth or less. */
    LongStream collapses() {
        return IntStream.range(1, points.size())
                .filter(i -> points.get(i - 1).getValue() > 0
                        && points.get(i).getValue() <= points.get(i - 1).getValue() / 10)
                .mapToLong(i -> points.get(i).getAt());
    }

    private long step(int index) {
        return rise(points.get(index - 1), points.get(index))
                + points.get(index).getHidden();
    }

    /** A counter that fell was reset, and has counted all that it shows. */
    private static long rise(Point from, Point to) {
        return to.getValue() - (to.getValue() < from.getValue() ? 0 : from.getValue());
    }

    private boolean isNeighbour(int index, List<Long> moments) {
        return moments.stream().map(this::firstFrom).anyMatch(next -> index == next || index == next - 1);
    }

    private int firstFrom(long moment) {
        int index = 0;
        while (index < points.size() && points.get(index).getAt() < moment) {
            index++;
        }
        return index;
    }
}
