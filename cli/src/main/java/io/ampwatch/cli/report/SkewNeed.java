package io.ampwatch.cli.report;

import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.contract.Contract;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The SKEW that a space needs with its limit as it is. A need is null where no SKEW is enough, as the total is too high.
 *
 * @param skewPercent the SKEW that it has; null if that is unknown
 * @param notToFail the least SKEW without a critical alert
 * @param forNoAlert the least SKEW without any alert
 */
public record SkewNeed(
        String database,
        SpaceKind kind,
        @Nullable Integer skewPercent,
        @Nullable Integer notToFail,
        @Nullable Integer forNoAlert) {
    /** Of each space whose alert would fire under a change. */
    static List<SkewNeed> all(WhatIf whatIf, Change change) {
        return whatIf.states(change).stream()
                .filter(state -> !state.getStanding().getAlerts().isEmpty())
                .map(state -> of(state, whatIf, change))
                .toList();
    }

    private static SkewNeed of(SpaceState state, WhatIf whatIf, Change change) {
        SpaceStatus space = state.getStatus();
        return new SkewNeed(
                space.getDatabase(),
                space.getKind(),
                state.getSkewUnknown() ? null : space.getSkewPercent(),
                leastSkew(skew -> whatIf.severity(space, change.withSkew(skew))
                        .filter(Severity.CRITICAL::equals)
                        .isEmpty()),
                leastSkew(skew -> whatIf.severity(space, change.withSkew(skew)).isEmpty()));
    }

    /** A binary search, since more SKEW never makes an alert graver. */
    private static @Nullable Integer leastSkew(IntPredicate isEnough) {
        if (!isEnough.test(Contract.UNLIMITED_SKEW)) {
            return null;
        }
        int low = 0;
        int high = Contract.UNLIMITED_SKEW;
        while (low < high) {
            int middle = (low + high) / 2;
            if (isEnough.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
