package io.ampwatch.rules.alerts;

import io.ampwatch.schemas.avro.Cause;

/** What a rule's alert says. It decides nothing. */
public interface Wording {
    /** What is wrong, to follow the subject's name in a summary. */
    String problem(Cause cause);

    /** The present figures, which a resolved alert gives. */
    String figures();

    /** SQL for a person to review and run. */
    String remedy(Cause cause);
}
