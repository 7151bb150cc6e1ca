package io.ampwatch.schemas.alerts;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import org.jspecify.annotations.Nullable;

/**
 * Joins an alert's last change with its latest wording, which is the same alert as later figures describe it. The two
 * come from different topics, so either may be ahead of the other.
 */
public final class Rewording {
    private Rewording() {}

    /** The alert in the wording's words, if those are newer. Its state, severity and subject always stay its own. */
    public static Alert apply(Alert alert, @Nullable Alert wording) {
        if (wording == null || !isSameEpisode(alert, wording) || isOlder(wording, alert)) {
            return alert;
        }
        return Alert.newBuilder(alert)
                .setSampledAt(wording.getSampledAt())
                .setReasons(wording.getReasons())
                .setCause(wording.getCause())
                .setSummary(wording.getSummary())
                .setRemedy(wording.getRemedy())
                .setImpactBytes(wording.getImpactBytes())
                .build();
    }

    private static boolean isSameEpisode(Alert one, Alert other) {
        return one.getState() == AlertState.FIRING
                && other.getState() == AlertState.FIRING
                && one.getStartedAt().equals(other.getStartedAt());
    }

    /** One sample may be judged twice, as after an abort. A wording of it with other reasons is taken for the earlier. */
    private static boolean isOlder(Alert wording, Alert alert) {
        int order = wording.getSampledAt().compareTo(alert.getSampledAt());
        return order < 0 || (order == 0 && !wording.getReasons().equals(alert.getReasons()));
    }
}
