package io.ampwatch.schemas.contract;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.AmpFigures;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.refusals.BadRecord;
import java.util.Collection;
import java.util.Comparator;

/** How single-AMP readings make a sample, and on what they must agree. */
public final class Readings {
    private static final Comparator<AmpFigures> BY_VPROC = Comparator.comparingInt(AmpFigures::getVproc);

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
        if (!agreeOnSkew(first.getSkewPercent(), reading.getSkewPercent())) {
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
    public static boolean agreeOnSkew(int percent, int otherPercent) {
        return Math.max(0, percent) == Math.max(0, otherPercent);
    }

    /** The sample of the given AMPs, with the space, time and settings of {@code first}. */
    public static SpaceEvent combine(AmpReading first, Collection<AmpFigures> figures) {
        SampleBuilder sample = new SampleBuilder(figures.size());
        figures.stream()
                .sorted(BY_VPROC)
                .forEach(amp -> sample.add(
                        amp.getVproc(),
                        amp.getQuotaBytes(),
                        amp.getProfileQuotaBytes(),
                        amp.getUsedBytes(),
                        requireNonNullElse(amp.getPeakBytes(), SampleBuilder.NO_PEAK)));
        return sample.build(first);
    }

    private static BadRecord disagreement(AmpReading first, AmpReading reading, String what, long was, long is) {
        return new BadRecord(what + " is " + is + " on AMP " + reading.getVproc() + ", but " + was + " on AMP "
                + first.getVproc() + " of the same sample");
    }
}
