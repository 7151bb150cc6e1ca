package io.ampwatch.rules.remedies;

import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.RuleType;
import java.util.Optional;

/** A space whose {@code space-limit} alert is to be cleared. */
record LimitAlert(SpaceState state, Cause cause) {
    /** Empty unless the alert fires. */
    static Optional<LimitAlert> of(SpaceState state) {
        return open(state).map(open -> new LimitAlert(state, open.getCause()));
    }

    SpaceStatus space() {
        return state.getStatus();
    }

    boolean isOfDbc() {
        return Policy.isDbcPerm(space().getDatabase(), space().getKind());
    }

    boolean isCritical() {
        return open(state)
                .filter(open -> open.getSeverity() == Severity.CRITICAL)
                .isPresent();
    }

    /** Such a reason is about the total, so only a higher limit clears it at once. */
    boolean hasGlobalReason() {
        return open(state).stream()
                .flatMap(open -> open.getReasons().stream())
                .anyMatch(reason -> reason.startsWith("global-"));
    }

    private static Optional<OpenAlert> open(SpaceState state) {
        return Optional.ofNullable(state.getStanding().getAlerts().get(RuleType.SPACE_LIMIT.label()));
    }
}
