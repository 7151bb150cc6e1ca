package io.ampwatch.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import java.util.List;
import org.junit.jupiter.api.Test;

class WhatIfTest {
    private static WhatIf space(int skew, List<Long> used, List<Long> peaks) {
        SpaceSample sample =
                new SpaceSample("U", SpaceKind.SPOOL, Timeline.START, 4, 4000L, 0L, skew, used, peaks, null, null);
        return new WhatIf("prod", sample, new Policy(system -> DbsControl.DEFAULTS, List.of(), ""));
    }

    @Test
    void moreAmpsShrinkTheQuotaButNotOneHashValue() {
        WhatIf.Outcome outcome = space(0, List.of(0L, 0L, 0L, 0L), List.of(200L, 700L, 200L, 200L))
                .under(new Change(8, false, null, null));

        assertThat(outcome.status().getHottestAmpBytes()).isEqualTo(600);
        assertThat(outcome.status().getAmpLimitBytes()).isEqualTo(500);
        assertThat(outcome.alert().orElseThrow().getCause()).isEqualTo(Cause.SKEW);
    }

    @Test
    void anEvenSpaceFailsOnlyUntilItsTablesMove() {
        WhatIf even = space(0, List.of(600L, 600L, 600L, 600L), null);

        assertThat(even.under(new Change(8, false, null, null)).status().getFill())
                .isEqualTo(0.6);
        assertThat(even.under(new Change(8, true, null, null)).status().getFill())
                .isEqualTo(1.2);
        assertThat(even.under(new Change(8, true, 30, 20)).alert()).isEmpty();
        assertThatThrownBy(() -> even.under(new Change(2, true, null, null))).hasMessageContaining("only 2");
    }

    @Test
    void peaksThatCannotHaveComeTogetherAreNotAddedUp() {
        WhatIf.Outcome outcome = space(100, List.of(10L, 10L, 10L, 10L), List.of(1500L, 1600L, 1500L, 1500L))
                .under(Change.NONE);

        assertThat(outcome.status().getUsedBytes()).isEqualTo(1630);
        assertThat(outcome.alert()).isEmpty();
    }
}
