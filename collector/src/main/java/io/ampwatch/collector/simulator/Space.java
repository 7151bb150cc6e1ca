package io.ampwatch.collector.simulator;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Longs;
import java.time.Instant;
import java.util.Arrays;

/** A simulated database's or user's space of one kind. It works out its limits by itself, not from the rules. */
public final class Space {
    private final String database;
    private final SpaceKind kind;
    private final int softLimitPercent;
    private final long[] used;
    private final long[] peak;
    private long limitBytes;
    private int skewPercent;

    Space(String database, SpaceKind kind, int amps, int softLimitPercent) {
        this.database = database;
        this.kind = kind;
        this.softLimitPercent = softLimitPercent;
        used = new long[amps];
        peak = new long[amps];
    }

    /** What MODIFY DATABASE does. */
    public void modify(long newLimitBytes, int newSkewPercent) {
        limitBytes = newLimitBytes;
        skewPercent = newSkewPercent;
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

    boolean hasRoomFor(long[] bytes) {
        double globalLimit = limitBytes * (100.0 + softLimitPercent) / 100;
        double ampLimit = skewPercent == Contract.UNLIMITED_SKEW
                ? globalLimit
                : limitBytes * (100.0 + skewPercent + softLimitPercent) / 100 / used.length;
        long total = 0;
        for (int amp = 0; amp < used.length; amp++) {
            total += used[amp] + bytes[amp];
            if (used[amp] + bytes[amp] > ampLimit) {
                return false;
            }
        }
        return total <= globalLimit;
    }

    SpaceSample sample(Instant at) {
        return SpaceSample.newBuilder()
                .setDatabase(database)
                .setKind(kind)
                .setSampledAt(at)
                .setAmps(used.length)
                .setLimitBytes(limitBytes)
                .setSkewPercent(skewPercent)
                .setUsedBytes(new Longs(used.clone()))
                .setPeakBytes(new Longs(peak.clone()))
                .build();
    }
}
