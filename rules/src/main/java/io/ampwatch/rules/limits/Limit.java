package io.ampwatch.rules.limits;

import io.ampwatch.schemas.text.Units;
import java.math.BigInteger;

/** A number of bytes as an exact fraction, since a limit rarely divides evenly among the AMPs. */
public record Limit(BigInteger numerator, long denominator) {
    public static Limit of(long bytes) {
        return new Limit(BigInteger.valueOf(bytes), 1);
    }

    public Limit times(long factor) {
        return new Limit(numerator.multiply(BigInteger.valueOf(factor)), denominator);
    }

    Limit dividedBy(long divisor) {
        return new Limit(numerator, Math.multiplyExact(denominator, divisor));
    }

    public Limit percent(long percent) {
        return times(percent).dividedBy(100);
    }

    public boolean reachedBy(long bytes) {
        return compare(bytes) >= 0;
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

    /** For example "92% (184 MB of 200 MB)". */
    public String use(long used) {
        return Units.percent(shareOf(used)) + " (" + Units.bytes(used) + " of " + Units.bytes(bytes()) + ")";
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
