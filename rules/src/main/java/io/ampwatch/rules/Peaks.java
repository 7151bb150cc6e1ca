package io.ampwatch.rules;

import io.ampwatch.schemas.avro.PeakMarks;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds use that came and went between two samples: a peak that rose, above current use, to near the limit. */
final class Peaks {
    private static final Duration LASTS = Duration.ofMinutes(15);

    /** With more AMPs than this near the limit, a new peak must top the lowest of their marks to be seen. */
    private static final int MARKS = 64;

    private Peaks() {}

    /** Sets the spike of the new status, and what the state remembers. The state still has the old status. */
    static void update(SpaceState state, SpaceSample sample, SpaceStatus status, int nearPercent) {
        List<Long> peaks = sample.getPeakBytes();
        boolean complete = status.getMissingAmps() == 0;
        Spike fresh = null;
        if (peaks != null && status.getLimitBytes() > 0) {
            long line = SpaceLimits.of(status).ampHard().percent(nearPercent).bytes();
            List<Integer> near = IntStream.range(0, peaks.size())
                    .filter(i -> peaks.get(i) >= line)
                    .boxed()
                    .sorted(Comparator.comparing(peaks::get, Comparator.reverseOrder()))
                    .toList();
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

    /** The first sample's peaks are old news, and so is a peak that fell: it was reset. */
    private static @Nullable Spike spike(
            @Nullable PeakMarks before, SpaceSample sample, List<Long> peaks, List<Integer> near) {
        if (before == null) {
            return null;
        }
        for (int i : near) {
            int vproc = Spread.vproc(sample, i);
            long mark = before.getHighest().getOrDefault(String.valueOf(vproc), before.getOthers());
            if (peaks.get(i) > Math.max(mark, sample.getUsedBytes().get(i))) {
                boolean sharp = sample.getKind() != SpaceKind.PERM
                        || sample.getUsedBytes().get(i) <= peaks.get(i) / 100.0 * (100 - Finding.CALM_POINTS);
                return new Spike(
                        sample.getSampledAt(),
                        vproc,
                        peaks.get(i),
                        Spread.of(sample, peaks).totalBytes(),
                        sharp);
            }
        }
        return null;
    }

    private static PeakMarks marks(SpaceSample sample, List<Long> peaks, List<Integer> kept) {
        Map<String, Long> highest = new HashMap<>();
        boolean[] isKept = new boolean[peaks.size()];
        for (int i : kept) {
            highest.put(String.valueOf(Spread.vproc(sample, i)), peaks.get(i));
            isKept[i] = true;
        }
        long others = 0;
        for (int i = 0; i < isKept.length; i++) {
            others = isKept[i] ? others : Math.max(others, peaks.get(i));
        }
        return new PeakMarks(highest, others);
    }
}
