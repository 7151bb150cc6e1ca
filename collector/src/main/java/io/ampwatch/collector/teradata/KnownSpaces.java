package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.encoding.AvroSerde;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database's samples as they were last read. They are sent again while its fingerprint stays the same.
 *
 * @param encoded a fraction of the memory of lists of boxed numbers
 * @param perm what its hottest AMP held
 * @param watchedUntil for ever while it is filling, and else for an hour after that or after it grew
 */
record KnownSpaces(
        String database,
        BigDecimal fingerprint,
        List<byte[]> encoded,
        long perm,
        Instant readAt,
        Instant watchedUntil) {
    private static final AvroSerde<SpaceSample> SAMPLES = AvroSerde.of(SpaceSample.class);
    private static final Duration WATCH = Duration.ofHours(1);

    /** Of an AMP's quota, which is below its limit. */
    private static final double FILLING = 0.7;

    /** Of the quota, in an hour or since the last look. */
    private static final double GROWING = 0.005;

    static KnownSpaces of(SpaceRows rows, List<SpaceSample> samples, Instant at, @Nullable KnownSpaces before) {
        SpaceSample perm = samples.get(0);
        long hottest = Collections.max(perm.getUsedBytes());
        boolean growing = before != null
                && hottest - before.perm
                        > GROWING
                                * quota(perm)
                                * Math.min(
                                        1, Duration.between(before.readAt, at).toSeconds() / 3600.0);
        boolean filling = samples.stream().anyMatch(KnownSpaces::isFilling);
        Instant until = before == null ? Instant.EPOCH : before.watchedUntil;
        if (growing || until.equals(Instant.MAX)) {
            until = at.plus(WATCH);
        }
        return new KnownSpaces(
                rows.database(),
                rows.fingerprint(),
                samples.stream().map(SAMPLES::encode).toList(),
                hottest,
                at,
                filling ? Instant.MAX : until);
    }

    List<SpaceSample> samples() {
        return encoded.stream().map(SAMPLES::decode).toList();
    }

    /** Spool and temp fill within minutes, so any use of them counts. */
    private static boolean isFilling(SpaceSample sample) {
        long hottest = Collections.max(sample.getUsedBytes());
        return hottest > (sample.getKind() == SpaceKind.PERM ? FILLING * quota(sample) : 0);
    }

    private static double quota(SpaceSample sample) {
        return (double) sample.getLimitBytes() / sample.getAmps();
    }
}
