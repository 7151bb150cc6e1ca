package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Stretch;
import java.time.Duration;
import java.util.List;

/** A figure's past in a few dozen stretches: single samples for the last minutes, weeks for the last months. */
record History(List<Stretch> past) {
    private static final long SPAN = Duration.ofDays(90).toMillis();
    private static final double FINEST = (double) Duration.ofMinutes(1).toMillis();

    /** A stretch is at most this share of its age long. */
    private static final double COARSENESS = 0.3;

    void add(long now, float bytes) {
        past.add(0, new Stretch(now, bytes, bytes));
        for (int i = past.size() - 3; i >= 1; i--) {
            if (age(i + 2) - age(i) <= Math.max(FINEST, COARSENESS * age(i))) {
                Stretch older = past.remove(i + 1);
                past.set(
                        i,
                        new Stretch(
                                past.get(i).getEnd(),
                                Math.min(past.get(i).getLow(), older.getLow()),
                                Math.max(past.get(i).getHigh(), older.getHigh())));
            }
        }
        // A figure that has never changed needs just its last sample, and most spaces are like that.
        while (size() > 1 && (age(size() - 1) > SPAN || high(size() - 2, size()) == low(size() - 2, size()))) {
            past.remove(size() - 1);
        }
    }

    int size() {
        return past.size();
    }

    long latest() {
        return past.get(0).getEnd();
    }

    double level() {
        return past.get(0).getHigh();
    }

    /** In milliseconds, of the stretch's last sample. */
    long age(int index) {
        return latest() - past.get(index).getEnd();
    }

    /** The stretch after {@code index} whose age is nearest to the one given; {@link #size} if there is none. */
    int after(int index, long age) {
        int next = index + 1;
        while (next + 1 < size() && age(next + 1) - age < age - age(next)) {
            next++;
        }
        return Math.min(next, size());
    }

    double high(int from, int to) {
        float high = past.get(from).getHigh();
        for (int i = from + 1; i < to; i++) {
            high = Math.max(high, past.get(i).getHigh());
        }
        return high;
    }

    double low(int from, int to) {
        float low = past.get(from).getLow();
        for (int i = from + 1; i < to; i++) {
            low = Math.min(low, past.get(i).getLow());
        }
        return low;
    }

    /** How far the figure stands above its lowest point of the given time. */
    double riseWithin(long millis) {
        int end = 1;
        while (end < size() && age(end) <= millis) {
            end++;
        }
        return level() - low(0, end);
    }
}
