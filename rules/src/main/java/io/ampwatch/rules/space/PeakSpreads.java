package io.ampwatch.rules.space;

import io.ampwatch.schemas.avro.PeakSpread;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.contract.Longs;
import java.util.Objects;

/** Keeps the few figures of a sample that {@link WhatIf} needs, so that the state need not hold its AMPs. */
final class PeakSpreads {
    private PeakSpreads() {}

    static void update(SpaceState state, SpaceSample sample, SpaceStatus status) {
        long[] used = Longs.of(sample.getUsedBytes());
        long[] peaks = Longs.of(Objects.requireNonNullElse(sample.getPeakBytes(), sample.getUsedBytes()));
        long[] highest = new long[used.length];
        for (int i = 0; i < used.length; i++) {
            highest[i] = Math.max(used[i], peaks[i]);
        }
        PeakSpread all = spread(sample, highest);
        state.setAllPeaks(all);
        state.setHighestPeak(null);
        if (all.getTotalBytes() > Math.max(status.getLimitBytes(), status.getUsedBytes())) {
            int hottest = 0;
            while (Math.max(used[hottest], peaks[hottest]) != all.getHottestBytes()) {
                hottest++;
            }
            long[] onePeak = used.clone();
            onePeak[hottest] = all.getHottestBytes();
            state.setHighestPeak(spread(sample, onePeak));
        }
    }

    /** Peaks that add up to more than the global limit cannot have come together: only the highest counts then. */
    static PeakSpread worst(SpaceState state, long globalLimitBytes) {
        PeakSpread all = state.getAllPeaks();
        if (all == null) {
            SpaceStatus now = state.getStatus();
            long others = (now.getUsedBytes() - now.getHottestAmpBytes()) / Math.max(1, now.getAmps() - 1);
            return new PeakSpread(now.getHottestAmp(), now.getHottestAmpBytes(), now.getUsedBytes(), others);
        }
        return all.getTotalBytes() <= globalLimitBytes ? all : Objects.requireNonNullElse(state.getHighestPeak(), all);
    }

    /** Reorders the bytes. */
    private static PeakSpread spread(SpaceSample sample, long[] bytes) {
        Spread spread = Spread.of(sample, new Longs(bytes));
        return new PeakSpread(spread.hottestAmp(), spread.hottestBytes(), spread.totalBytes(), Median.of(bytes));
    }
}
