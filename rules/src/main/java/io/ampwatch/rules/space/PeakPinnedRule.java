package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.limits.Limit;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;

/** {@code peak-pinned}: a peak stands at the limit. It shows a past abort, and since it cannot rise it hides later ones. */
record PeakPinnedRule(SpaceState state) implements Rule {
    @Override
    public RuleType type() {
        return RuleType.PEAK_PINNED;
    }

    @Override
    public Subject subject() {
        return Subject.of(state.getStatus());
    }

    /** While the use or the spike behind the peak is news, {@code space-limit} tells of it. */
    @Override
    public List<Finding> findings() {
        SpaceStatus space = state.getStatus();
        Limit limit = SpaceLimits.of(space).ampHard();
        boolean firing = state.getStanding().getAlerts().containsKey(type().label());
        boolean pinned = HighestPeak.of(state)
                .filter(peak -> limit.isUsedUpBy(peak.bytes()))
                .isPresent();
        boolean news = space.getSpike() != null || limit.isUsedUpBy(space.getHottestAmpBytes());
        return pinned && (firing || !news) ? List.of(Finding.event("at-limit", Severity.INFO)) : List.of();
    }

    @Override
    public Wording wording() {
        return new PeakPinnedWording(state.getStatus(), HighestPeak.of(state));
    }
}
