package io.ampwatch.schemas.contract;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.AmpFigures;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.refusals.BadRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** How single-AMP readings make a sample, whether they came as Kafka records or as a file's rows. */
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
        List<AmpFigures> amps = new ArrayList<>(figures);
        amps.sort(BY_VPROC);
        long[] used = new long[amps.size()];
        long[] peaks = new long[amps.size()];
        boolean hasPeaks = true;
        long quotas = 0;
        long profileQuotas = 0;
        for (int i = 0; i < used.length; i++) {
            AmpFigures amp = amps.get(i);
            used[i] = amp.getUsedBytes();
            hasPeaks &= amp.getPeakBytes() != null;
            peaks[i] = requireNonNullElse(amp.getPeakBytes(), 0L);
            quotas += amp.getQuotaBytes();
            profileQuotas += amp.getProfileQuotaBytes();
        }
        SpaceSample sample = new SpaceSample();
        sample.setDatabase(first.getDatabase());
        sample.setKind(first.getKind());
        sample.setSampledAt(first.getSampledAt());
        sample.setAmps(first.getAmps());
        sample.setHolder(first.getHolder());
        sample.setSkewPercent(first.getSkewPercent());
        sample.setLimitBytes(limit(quotas, used.length, first.getAmps()));
        sample.setProfileLimitBytes(limit(profileQuotas, used.length, first.getAmps()));
        sample.setUsedBytes(new Longs(used));
        sample.setPeakBytes(hasPeaks ? new Longs(peaks) : null);
        if (amps.get(amps.size() - 1).getVproc() != amps.size() - 1) {
            sample.setVprocs(amps.stream().map(AmpFigures::getVproc).toList());
        }
        return new SpaceEvent(first.getSystem(), sample);
    }

    /** The sum of the quotas, where each missing AMP counts with the mean of the others. */
    private static long limit(long quotas, int amps, int allAmps) {
        return quotas + quotas / amps * (allAmps - amps);
    }

    private static BadRecord disagreement(AmpReading first, AmpReading reading, String what, long was, long is) {
        return new BadRecord(what + " is " + is + " on AMP " + reading.getVproc() + ", but " + was + " on AMP "
                + first.getVproc() + " of the same sample");
    }
}
