package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.PeakMarks;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import io.ampwatch.schemas.contract.Longs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds use that came and went between two samples: a peak that rose, above current use, to near the limit. */
final class Peaks {
    private static final Duration LASTS = Duration.ofMinutes(15);

    /** How many AMPs' peaks are remembered one by one. On any other AMP, a new peak is seen only if it tops all the rest. */
    private static final int MARKS = 64;

    private Peaks() {}

    /** Sets the spike of the new status, and what the state remembers. The state still has the old status. */
    static void update(SpaceState state, SpaceSample sample, SpaceStatus status, int nearPercent) {
        boolean complete = status.getMissingAmps() == 0;
        Spike fresh = null;
        if (sample.getPeakBytes() != null && status.getLimitBytes() > 0) {
            long[] peaks = Longs.of(sample.getPeakBytes());
            long line = SpaceLimits.of(status).ampHard().percent(nearPercent).bytes();
            List<Integer> near = from(line, peaks);
            fresh = spike(state.getMarks(), sample, peaks, near);
            if (complete) {
                state.setMarks(marks(sample, peaks, near.subList(0, Math.min(near.size(), MARKS))));
            }
        } else {
            state.setMarks(null);
        }
        status.setSpike(Stream.of(fresh, state.getSpike(), state.getStatus().getSpike())
                .filter(Objects::nonNull)
                .filter(spike -> !complete
                        || status.getSampledAt().isBefore(spike.getSeenAt().plus(LASTS)))
                .max(Comparator.comparingLong(Spike::getAmpBytes))
                .orElse(null));
        if (fresh != null || status.getSpike() == null) {
            state.setSpike(fresh);
        }
    }

    /** The indexes of the peaks that are at least so high, highest first. */
    private static List<Integer> from(long line, long[] peaks) {
        List<Integer> near = new ArrayList<>();
        for (int i = 0; i < peaks.length; i++) {
            if (peaks[i] >= line) {
                near.add(i);
            }
        }
        near.sort(Comparator.comparingLong(i -> -peaks[i]));
        return near;
    }

    /** Only a peak that rose is a spike. The first sample's peaks may be months old, and a peak that fell was reset. */
    private static @Nullable Spike spike(
            @Nullable PeakMarks before, SpaceSample sample, long[] peaks, List<Integer> near) {
        if (before == null) {
            return null;
        }
        for (int i : near) {
            int vproc = Spread.vproc(sample, i);
            long mark = before.getHighest().getOrDefault(String.valueOf(vproc), before.getOthers());
            if (peaks[i] > Math.max(mark, sample.getUsedBytes().get(i))) {
                boolean sharp = sample.getKind() != SpaceKind.PERM
                        || sample.getUsedBytes().get(i) <= peaks[i] / 100.0 * (100 - Finding.CALM_POINTS);
                return new Spike(
                        sample.getSampledAt(),
                        vproc,
                        peaks[i],
                        Arrays.stream(peaks).sum(),
                        sharp);
            }
        }
        return null;
    }

    private static PeakMarks marks(SpaceSample sample, long[] peaks, List<Integer> kept) {
        Map<String, Long> highest = new HashMap<>();
        boolean[] isKept = new boolean[peaks.length];
        for (int i : kept) {
            highest.put(String.valueOf(Spread.vproc(sample, i)), peaks[i]);
            isKept[i] = true;
        }
        long others = 0;
        for (int i = 0; i < isKept.length; i++) {
            others = isKept[i] ? others : Math.max(others, peaks[i]);
        }
        return new PeakMarks(highest, others);
    }
}
