package io.ampwatch.schemas.contract;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import java.util.Arrays;

/** Makes a sample of the figures of single AMPs, whether they came as Kafka records or as a file's rows. */
public final class SampleBuilder {
    /** Stands for a peak that is not known. */
    public static final long NO_PEAK = -1;

    private final int[] vprocs;
    private final long[] used;
    private final long[] peaks;
    private boolean hasPeaks = true;
    private long quotas;
    private long profileQuotas;
    private int size;

    /** Just so many AMPs must be added, by ascending vproc. */
    public SampleBuilder(int amps) {
        vprocs = new int[amps];
        used = new long[amps];
        peaks = new long[amps];
    }

    public void add(int vproc, long quotaBytes, long profileQuotaBytes, long usedBytes, long peakBytes) {
        vprocs[size] = vproc;
        used[size] = usedBytes;
        peaks[size++] = peakBytes;
        hasPeaks &= peakBytes != NO_PEAK;
        quotas += quotaBytes;
        profileQuotas += profileQuotaBytes;
    }

    /** The sample has the space, time and settings of this reading. */
    public SpaceEvent build(AmpReading first) {
        SpaceSample sample = new SpaceSample();
        sample.setDatabase(first.getDatabase());
        sample.setKind(first.getKind());
        sample.setSampledAt(first.getSampledAt());
        sample.setAmps(first.getAmps());
        sample.setHolder(first.getHolder());
        sample.setSkewPercent(first.getSkewPercent());
        sample.setLimitBytes(limit(quotas, first.getAmps()));
        sample.setProfileLimitBytes(limit(profileQuotas, first.getAmps()));
        sample.setUsedBytes(new Longs(used));
        sample.setPeakBytes(hasPeaks ? new Longs(peaks) : null);
        if (vprocs[size - 1] != size - 1) {
            sample.setVprocs(Arrays.stream(vprocs).boxed().toList());
        }
        return new SpaceEvent(first.getSystem(), sample);
    }

    /** The sum of the quotas, where each missing AMP counts with the mean of the others. */
    private long limit(long sum, int allAmps) {
        return sum + sum / size * (allAmps - size);
    }
}
