package io.ampwatch.rules.limits;

import io.ampwatch.schemas.text.Units;
import java.math.BigInteger;

/** A number of bytes as an exact fraction, since a limit rarely divides evenly among the AMPs. */
public record Limit(BigInteger numerator, long denominator) {
    public static final int ALMOST_PERCENT = 98;

    public static Limit of(long bytes) {
        return new Limit(BigInteger.valueOf(bytes), 1);
    }

    public Limit times(long factor) {
        return new Limit(numerator.multiply(BigInteger.valueOf(factor)), denominator);
    }

    public Limit dividedBy(long divisor) {
        return new Limit(numerator, Math.multiplyExact(denominator, divisor));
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
        return scaled(bytes).doubleValue() / numerator.doubleValue();
    }

    /** Rounded down. */
    public long bytes() {
        return numerator.divide(BigInteger.valueOf(denominator)).longValueExact();
    }

    /** For example "92% (184 MB of 200 MB)". Where the two figures would look alike, "99% (4 KB left of 200 MB)". */
    public String use(long used) {
        String figure = isAlmostReachedBy(used) ? Units.bytes(bytes() - used) + " left" : Units.bytes(used);
        return Units.percent(shareOf(used)) + " (" + figure + " of " + Units.bytes(bytes()) + ")";
    }

    public double approximately() {
        return numerator.doubleValue() / denominator;
    }

    private int compare(long bytes) {
        return scaled(bytes).compareTo(numerator);
    }

    private BigInteger scaled(long bytes) {
        return BigInteger.valueOf(bytes).multiply(BigInteger.valueOf(denominator));
    }
}
