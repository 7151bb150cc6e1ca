package io.ampwatch.rules.limits;

import io.ampwatch.schemas.text.Units;

/** An exact fraction of a number of bytes, since a limit rarely divides evenly among the AMPs. */
public record Limit(long base, long numerator, long denominator) {
    public static final int ALMOST_PERCENT = 98;

    public static Limit of(long bytes) {
        return new Limit(bytes, 1, 1);
    }

    public Limit times(long factor) {
        return new Limit(base, Math.multiplyExact(numerator, factor), denominator);
    }

    public Limit dividedBy(long divisor) {
        return new Limit(base, numerator, Math.multiplyExact(denominator, divisor));
    }

    public Limit percent(long percent) {
        return times(percent).dividedBy(100);
    }

    public boolean reachedBy(long bytes) {
        return compare(bytes) >= 0;
    }

    /** Whether the bytes are within the last 2% of the limit, but under it. */
    public boolean isAlmostReachedBy(long bytes) {
        return percent(ALMOST_PERCENT).reachedBy(bytes) && !reachedBy(bytes);
    }

    /** Whether under 0.1% of the limit is left, which is where a refused write leaves a space. */
    public boolean isUsedUpBy(long bytes) {
        return times(999).dividedBy(1000).exceededBy(bytes);
    }

    public boolean exceededBy(long bytes) {
        return compare(bytes) > 0;
    }

    public double shareOf(long bytes) {
        return (double) bytes * denominator / ((double) base * numerator);
    }

    /** Rounded down. */
    public long bytes() {
        return Math.addExact(
                Math.multiplyExact(base / denominator, numerator),
                Math.multiplyExact(base % denominator, numerator) / denominator);
    }

    /** For example "92% (184 MB of 200 MB)". Where the two figures would look alike, "99% (4 KB left of 200 MB)". */
    public String use(long used) {
        String figure = isAlmostReachedBy(used) ? Units.bytes(bytes() - used) + " left" : Units.bytes(used);
        return Units.percent(shareOf(used)) + " (" + figure + " of " + Units.bytes(bytes()) + ")";
    }

    public double approximately() {
        return (double) base * numerator / denominator;
    }

    /** Compares the two products in 128 bits. */
    private int compare(long bytes) {
        int high = Long.compare(Math.multiplyHigh(bytes, denominator), Math.multiplyHigh(base, numerator));
        return high != 0 ? high : Long.compareUnsigned(bytes * denominator, base * numerator);
    }
}
