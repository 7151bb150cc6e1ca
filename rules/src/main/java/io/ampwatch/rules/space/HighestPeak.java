package io.ampwatch.rules.space;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.SpaceState;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The highest peak of any AMP in a space's last complete sample. The AMP is remembered only near the limit. */
public record HighestPeak(@Nullable Integer amp, long bytes) {
    /** Empty if the sample had no peaks, or the space has no limit. */
    public static Optional<HighestPeak> of(SpaceState state) {
        return Optional.ofNullable(state.getMarks())
                .map(marks -> marks.getHighest().entrySet().stream()
                        .map(mark -> new HighestPeak(Integer.valueOf(mark.getKey()), mark.getValue()))
                        .max(Comparator.comparingLong(HighestPeak::bytes)
                                .thenComparing(peak -> -requireNonNull(peak.amp())))
                        .orElse(new HighestPeak(null, marks.getOthers())));
    }
}
