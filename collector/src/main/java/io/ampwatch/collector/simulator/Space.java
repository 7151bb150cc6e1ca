package io.ampwatch.collector.simulator;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Longs;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.LongSummaryStatistics;

/** A simulated database's or user's space of one kind. It works out its limits by itself, not from the rules. */
public final class Space {
    private final String database;
    private final SpaceKind kind;
    private final int softLimitPercent;
    private final long[] used;
    private final long[] peak;
    private long limitBytes;
    private long profileLimitBytes;
    private int skewPercent;

    Space(String database, SpaceKind kind, int amps, int softLimitPercent) {
        this.database = database;
        this.kind = kind;
        this.softLimitPercent = softLimitPercent;
        used = new long[amps];
        peak = new long[amps];
    }

    /** Sets the limit, without the checks of a statement and without taking from an owner. */
    public void modify(long newLimitBytes, int newSkewPercent) {
        limitBytes = newLimitBytes;
        skewPercent = newSkewPercent;
    }

    /** Its own limit, which a profile's may replace. */
    public long limitBytes() {
        return limitBytes;
    }

    public int skewPercent() {
        return skewPercent;
    }

    public long[] bytesByAmp() {
        return used.clone();
    }

    /** Sets what each AMP holds, even above a limit, as a load utility can. The peaks follow. */
    public void hold(long... bytesByAmp) {
        release(bytesByAmp());
        write(bytesByAmp);
    }

    /** Adds to each AMP. A write that would pass a limit is refused whole, and gives false. */
    public boolean grow(long... bytesByAmp) {
        boolean accepted = hasRoomFor(bytesByAmp);
        if (accepted) {
            write(bytesByAmp);
        }
        return accepted;
    }

    String database() {
        return database;
    }

    SpaceKind kind() {
        return kind;
    }

    int amps() {
        return used.length;
    }

    void write(long[] bytes) {
        Arrays.setAll(used, amp -> used[amp] + bytes[amp]);
        Arrays.setAll(peak, amp -> Math.max(peak[amp], used[amp]));
    }

    void release(long[] bytes) {
        Arrays.setAll(used, amp -> used[amp] - bytes[amp]);
    }

    void limitByProfile(long bytes) {
        profileLimitBytes = bytes;
    }

    boolean hasRoomFor(long[] bytes) {
        long[] after = new long[used.length];
        Arrays.setAll(after, amp -> used[amp] + bytes[amp]);
        return fits(after, profileLimitBytes > 0 ? profileLimitBytes : limitBytes, skewPercent, softLimitPercent);
    }

    /** Whether what it holds would be within the hard limits of these settings. */
    boolean wouldFit(long newLimitBytes, int newSkewPercent) {
        return fits(used, newLimitBytes, newSkewPercent, softLimitPercent);
    }

    /** Whether it can give this much away. The soft limit is only a tolerance, so it adds nothing to give. */
    boolean canSpare(long bytes) {
        return fits(used, limitBytes - bytes, skewPercent, 0);
    }

    /** The fullest AMP's unused quota times the AMPs, which is how the export's query finds OwnerFreePerm. */
    long freeOnEveryAmp() {
        return Math.max(0, limitBytes / used.length - Arrays.stream(used).max().orElseThrow()) * used.length;
    }

    private static boolean fits(long[] bytes, long limit, int skew, int soft) {
        LongSummaryStatistics amps = Arrays.stream(bytes).summaryStatistics();
        return withinPercent(amps.getSum(), 1, limit, 100 + soft)
                && (skew == Contract.UNLIMITED_SKEW
                        || withinPercent(amps.getMax(), bytes.length, limit, 100 + skew + soft));
    }

    /** Whether bytes times count is at most a percentage of the limit. The products can overflow a long. */
    private static boolean withinPercent(long bytes, int count, long limit, int percent) {
        BigInteger needed = BigInteger.valueOf(bytes).multiply(BigInteger.valueOf(100L * count));
        return needed.compareTo(BigInteger.valueOf(limit).multiply(BigInteger.valueOf(percent))) <= 0;
    }

    SpaceSample sample(Instant at) {
        return SpaceSample.newBuilder()
                .setDatabase(database)
                .setKind(kind)
                .setSampledAt(at)
                .setAmps(used.length)
                .setLimitBytes(limitBytes)
                .setProfileLimitBytes(profileLimitBytes)
                .setSkewPercent(skewPercent)
                .setUsedBytes(new Longs(used.clone()))
                .setPeakBytes(new Longs(peak.clone()))
                .build();
    }
}
