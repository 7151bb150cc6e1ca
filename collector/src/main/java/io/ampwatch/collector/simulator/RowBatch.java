package io.ampwatch.collector.simulator;

import java.util.random.RandomGenerator;

/**
 * A batch of rows, placed by the hash of their primary index. The hash is not Teradata's own, but as even.
 *
 * @param hotShare the share of rows with one and the same index value, such as NULL; all others are unique
 */
public record RowBatch(int count, long bytesEach, double hotShare) {
    private static final int HASH_BUCKET_BITS = 20;
    private static final long HOT_VALUE = 1;

    long[] bytesByAmp(int amps, RandomGenerator random) {
        long[] bytes = new long[amps];
        for (int row = 0; row < count; row++) {
            long indexValue = row < hotShare * count ? HOT_VALUE : random.nextLong();
            bytes[bucket(indexValue) % amps] += bytesEach;
        }
        return bytes;
    }

    /** Fibonacci hashing: the top bits of the value times 2^64 over the golden ratio. */
    private static int bucket(long indexValue) {
        return (int) ((indexValue * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - HASH_BUCKET_BITS));
    }
}
