package io.ampwatch.schemas.contract;

import io.ampwatch.schemas.avro.AmpFigures;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.refusals.BadRecord;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** How single-AMP readings make a sample, whether they came as Kafka records or as a file's rows. */
public final class Readings {
    private Readings() {}

    public static AmpFigures figures(AmpReading reading) {
        return new AmpFigures(
                reading.getVproc(),
                reading.getQuotaBytes(),
                reading.getProfileQuotaBytes(),
                reading.getUsedBytes(),
                reading.getPeakBytes());
    }

    /** Refuses a reading whose settings differ from those of the first of its sample. */
    public static void checkAgreement(AmpReading first, AmpReading reading) {
        if (reading.getAmps() != first.getAmps()) {
            throw disagreement(first, reading, "the AMP count", first.getAmps(), reading.getAmps());
        }
        if (!agreeOnSkew(first, reading)) {
            throw disagreement(first, reading, "SKEW", first.getSkewPercent(), reading.getSkewPercent());
        }
        if ((reading.getProfileQuotaBytes() == 0) != (first.getProfileQuotaBytes() == 0)) {
            throw disagreement(
                    first,
                    reading,
                    "the profile's limit",
                    first.getProfileQuotaBytes(),
                    reading.getProfileQuotaBytes());
        }
    }

    /** An unknown SKEW counts as 0. */
    public static boolean agreeOnSkew(AmpReading one, AmpReading other) {
        return Math.max(0, one.getSkewPercent()) == Math.max(0, other.getSkewPercent());
    }

    /** The sample of the given AMPs, with the space, time and settings of {@code first}. */
    public static SpaceEvent combine(AmpReading first, Collection<AmpFigures> figures) {
        List<AmpFigures> amps = figures.stream()
                .sorted(Comparator.comparingInt(AmpFigures::getVproc))
                .toList();
        SpaceSample.Builder sample = SpaceSample.newBuilder()
                .setDatabase(first.getDatabase())
                .setKind(first.getKind())
                .setSampledAt(first.getSampledAt())
                .setAmps(first.getAmps())
                .setHolder(first.getHolder())
                .setSkewPercent(first.getSkewPercent())
                .setLimitBytes(limit(amps, AmpFigures::getQuotaBytes, first.getAmps()))
                .setProfileLimitBytes(limit(amps, AmpFigures::getProfileQuotaBytes, first.getAmps()))
                .setUsedBytes(amps.stream().map(AmpFigures::getUsedBytes).toList());
        if (amps.stream().allMatch(amp -> amp.getPeakBytes() != null)) {
            sample.setPeakBytes(amps.stream().map(AmpFigures::getPeakBytes).toList());
        }
        if (amps.get(amps.size() - 1).getVproc() != amps.size() - 1) {
            sample.setVprocs(amps.stream().map(AmpFigures::getVproc).toList());
        }
        return new SpaceEvent(first.getSystem(), sample.build());
    }

    /** The sum of the quotas, where each missing AMP counts with the mean of the others. */
    private static long limit(List<AmpFigures> amps, ToLongFunction<AmpFigures> quota, int allAmps) {
        long sum = amps.stream().mapToLong(quota).sum();
        return sum + sum / amps.size() * (allAmps - amps.size());
    }

    private static BadRecord disagreement(AmpReading first, AmpReading reading, String what, long was, long is) {
        return new BadRecord(what + " is " + is + " on AMP " + reading.getVproc() + ", but " + was + " on AMP "
                + first.getVproc() + " of the same sample");
    }
}
