package io.ampwatch.rules;

import io.ampwatch.rules.Finding.Level;
import io.ampwatch.schemas.avro.ReasonState;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When a reason starts to hold and when it clears. Clearing is slow on purpose, so that nothing flaps. */
final class Reasons {
    private static final Duration CALM_PERIOD = Duration.ofMinutes(15);

    private Reasons() {}

    static boolean holds(Finding finding, @Nullable ReasonState state) {
        return state != null && state.getSamples() >= finding.samplesNeeded();
    }

    /** The reason's state after this sample; null when there is nothing to remember. */
    static @Nullable ReasonState next(@Nullable ReasonState before, Finding finding, Subject subject) {
        if (finding.level() == Level.MET) {
            int samples = before == null ? 1 : Math.min(before.getSamples() + 1, finding.samplesNeeded());
            return new ReasonState(samples, finding.limitBytes(), null, 0L);
        }
        if (before == null) {
            return null;
        }
        if (!subject.complete()) {
            // The missing AMPs may be the full ones: this can break a calm spell, but not start or finish one.
            return finding.level() == Level.CALM
                    ? before
                    : new ReasonState(before.getSamples(), before.getLimitBytes(), null, 0L);
        }
        if (!holds(finding, before) || finding.limitBytes() > before.getLimitBytes()) {
            return null;
        }
        if (finding.level() == Level.CLOSE) {
            return new ReasonState(before.getSamples(), finding.limitBytes(), null, 0L);
        }
        Instant calmSince = Objects.requireNonNullElse(before.getCalmSince(), subject.at());
        return subject.at().isBefore(calmSince.plus(CALM_PERIOD))
                ? new ReasonState(before.getSamples(), finding.limitBytes(), calmSince, 0L)
                : null;
    }
}
