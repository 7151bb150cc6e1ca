package io.ampwatch.rules;

import io.ampwatch.schemas.avro.Cause;
import java.util.List;

/** One rule's view of one subject at one time. {@link Reasons} decides what holds over time. */
public interface Rule {
    String name();

    Subject subject();

    /** One finding for each threshold that can apply. */
    List<Finding> findings();

    Cause cause(List<String> reasons);

    /** What is wrong, to follow the subject's name in a summary. */
    String problem(Cause cause);

    /** The present figures in words. */
    String figures();

    String remedy(Cause cause);

    /** The bytes at stake, for a rule that gives advice. */
    default long impactBytes() {
        return 0;
    }
}
