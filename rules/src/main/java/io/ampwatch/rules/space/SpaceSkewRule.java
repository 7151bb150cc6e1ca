package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.remedies.Diagnosis;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;

/** {@code space-skew}: a space is spread so unevenly that it wastes room, whatever its limit. */
record SpaceSkewRule(SpaceStatus space, Thresholds thresholds, Diagnosis diagnosis) implements Rule {
    /** One step of an ordinary query can be skewed for a moment. */
    private static final int SPOOL_SAMPLES = 3;

    @Override
    public RuleType type() {
        return RuleType.SPACE_SKEW;
    }

    @Override
    public Subject subject() {
        return Subject.of(space);
    }

    @Override
    public List<Finding> findings() {
        // An incomplete sample proves no skew, and so counts as an even one.
        Skew skew = space.getMissingAmps() == 0 ? skew() : new Skew(space.getAmps(), 0, 0, 0);
        return skew.findings(thresholds, space.getKind() == SpaceKind.SPOOL ? SPOOL_SAMPLES : 1);
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.SKEW;
    }

    @Override
    public long impactBytes() {
        return space.getMissingAmps() == 0 ? skew().wastedBytes() : 0;
    }

    @Override
    public Wording wording() {
        return new SpaceSkewWording(space, skew(), diagnosis);
    }

    private Skew skew() {
        return new Skew(space.getAmps(), space.getHottestAmp(), space.getHottestAmpBytes(), space.getUsedBytes());
    }
}
