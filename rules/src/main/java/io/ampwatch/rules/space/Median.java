package io.ampwatch.rules.space;

/** Finds a median in linear time. Every sample needs one, and sorting its AMPs would cost more than all the rules. */
final class Median {
    private Median() {}

    /**
     * Quickselect, which reorders the values. Of an even count it gives the mean of the middle two, rounded down. No
     * value may be negative, or the largest long.
     */
    static long of(long[] values) {
        int rank = values.length / 2;
        int from = 0;
        int to = values.length;
        while (true) {
            long pivot = values[(from + to) / 2];
            int split = partition(values, from, to, pivot);
            if (split == from) {
                // The pivot is the least, so this sets its equals apart.
                split = partition(values, from, to, pivot + 1);
                if (rank < split) {
                    return values.length % 2 == 1 ? pivot : (highest(values, rank) + pivot) / 2;
                }
            }
            if (rank < split) {
                to = split;
            } else {
                from = split;
            }
        }
    }

    /** Moves the values below the bound to the front of the range, and gives where the others begin. */
    private static int partition(long[] values, int from, int to, long bound) {
        int split = from;
        for (int i = from; i < to; i++) {
            long value = values[i];
            values[i] = values[split];
            values[split] = value;
            // A sign bit takes the place of a branch, which the processor would guess wrong half the time.
            split += (int) ((value - bound) >>> 63);
        }
        return split;
    }

    private static long highest(long[] values, int count) {
        long highest = 0;
        for (int i = 0; i < count; i++) {
            highest = Math.max(highest, values[i]);
        }
        return highest;
    }
}
