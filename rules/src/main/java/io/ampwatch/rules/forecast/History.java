package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Trend;
import io.ampwatch.schemas.avro.TrendPoint;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A figure's past in a few dozen stretches of neighbouring samples, newest first: single samples for the last minutes,
 * weeks for the last months.
 */
public final class History {
    private static final long SPAN = Duration.ofDays(90).toMillis();
    private static final double FINEST = (double) Duration.ofMinutes(1).toMillis();
    private static final int STRETCH_BYTES = Long.BYTES + 2 * Float.BYTES;

    /** A stretch is at most this share of its age long. */
    private static final double COARSENESS = 0.3;

    private final long[] ends;
    private final float[] lows;
    private final float[] highs;
    private int size;

    /** With room for one more sample. */
    public History(Trend trend) {
        ByteBuffer past = trend.getPast().duplicate();
        size = past.remaining() / STRETCH_BYTES;
        ends = new long[size + 1];
        lows = new float[size + 1];
        highs = new float[size + 1];
        for (int i = 0; i < size; i++) {
            ends[i] = past.getLong();
            lows[i] = past.getFloat();
            highs[i] = past.getFloat();
        }
    }

    /** Oldest first. */
    public List<TrendPoint> points() {
        return IntStream.iterate(size - 1, i -> i >= 0, i -> i - 1)
                .mapToObj(i -> new TrendPoint(Instant.ofEpochMilli(ends[i]), (long) highs[i]))
                .toList();
    }

    /** Whether the figure may have stood so high at that time. A figure that never changed keeps only its last sample. */
    public boolean allows(Instant at, long bytes) {
        int stretch = 0;
        while (stretch + 1 < size && ends[stretch + 1] >= at.toEpochMilli()) {
            stretch++;
        }
        return size > 0 && lows[stretch] <= (float) bytes && (float) bytes <= highs[stretch];
    }

    /** Takes out of a trend what it learned from samples of this time or later. */
    public static void forgetFrom(Trend trend, Instant from) {
        long millis = from.toEpochMilli();
        History history = new History(trend);
        while (history.size > 0 && history.latest() >= millis) {
            history.move(1, 0);
        }
        trend.setPast(history.packed());
    }

    /** As a trend keeps it. */
    ByteBuffer packed() {
        ByteBuffer past = ByteBuffer.allocate(size * STRETCH_BYTES);
        for (int i = 0; i < size; i++) {
            past.putLong(ends[i]).putFloat(lows[i]).putFloat(highs[i]);
        }
        return past.flip();
    }

    void add(long now, float bytes) {
        move(0, 1);
        ends[0] = now;
        lows[0] = bytes;
        highs[0] = bytes;
        // The last two samples stay single, so that the times between the last three are known.
        for (int i = size - 3; i >= 2; i--) {
            if (age(i + 2) - age(i) <= Math.max(FINEST, COARSENESS * age(i))) {
                lows[i] = Math.min(lows[i], lows[i + 1]);
                highs[i] = Math.max(highs[i], highs[i + 1]);
                move(i + 2, i + 1);
            }
        }
        // A figure that has never changed needs just its last sample, and most spaces are like that.
        while (size > 1 && (age(size - 1) > SPAN || high(size - 2, size) == low(size - 2, size))) {
            size--;
        }
    }

    int size() {
        return size;
    }

    long latest() {
        return ends[0];
    }

    double level() {
        return highs[0];
    }

    /** In milliseconds, of the stretch's last sample. */
    long age(int index) {
        return ends[0] - ends[index];
    }

    /** The stretch after {@code index} whose age is nearest to the one given; {@link #size} if there is none. */
    int after(int index, long age) {
        int next = index + 1;
        while (next + 1 < size && age(next + 1) - age < age - age(next)) {
            next++;
        }
        return Math.min(next, size);
    }

    double high(int from, int to) {
        float high = highs[from];
        for (int i = from + 1; i < to; i++) {
            high = Math.max(high, highs[i]);
        }
        return high;
    }

    double low(int from, int to) {
        float low = lows[from];
        for (int i = from + 1; i < to; i++) {
            low = Math.min(low, lows[i]);
        }
        return low;
    }

    /** The lowest of the latest sample and of the stretches that lie wholly after a time. */
    double lowSince(long at) {
        int end = 1;
        while (end + 1 < size && ends[end + 1] >= at) {
            end++;
        }
        return low(0, end);
    }

    /** The time between samples. It is the shorter of the last two, so that one gap does not pass for a slow feed. */
    long interval() {
        return size < 3 ? 0 : Math.min(age(1), age(2) - age(1));
    }

    /** From the sample before the latest. */
    double latestRise() {
        return size < 2 ? 0 : level() - highs[1];
    }

    /** How far the figure stands below where it was at least so long ago; 0 if it does not. */
    double fallOver(long millis) {
        int then = 0;
        while (then + 1 < size && age(then) < millis) {
            then++;
        }
        return Math.max(0, highs[then] - level());
    }

    /** Shifts a stretch and all older ones. */
    private void move(int from, int to) {
        System.arraycopy(ends, from, ends, to, size - from);
        System.arraycopy(lows, from, lows, to, size - from);
        System.arraycopy(highs, from, highs, to, size - from);
        size += to - from;
    }
}
