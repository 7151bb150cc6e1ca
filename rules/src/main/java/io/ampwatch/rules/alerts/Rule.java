package io.ampwatch.rules.alerts;

import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;

/** What one rule finds in one subject at one time. {@link Hysteresis} decides what holds over time. */
public interface Rule {
    RuleType type();

    Subject subject();

    /** One finding for each threshold that can apply. */
    List<Finding> findings();

    /** Whether skew or fullness lies behind the reasons that hold. */
    default Cause cause(List<String> reasons) {
        return Cause.UNKNOWN;
    }

    /** The bytes at stake, for a rule that gives advice. */
    default long impactBytes() {
        return 0;
    }

    /** It is asked for only when an alert has changed. */
    Wording wording();
}
