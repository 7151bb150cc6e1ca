package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.remedies.Diagnosis;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceStatus;

/** The words of {@code space-skew}. */
record SpaceSkewWording(SpaceStatus space, Skew skew, Diagnosis diagnosis) implements Wording {
    @Override
    public String problem(Cause cause) {
        return figures() + ". Cause: skew" + diagnosis.culprits(cause);
    }

    @Override
    public String figures() {
        return space.getMissingAmps() == 0 ? skew.words() : skew.hottest();
    }

    @Override
    public String remedy(Cause cause) {
        return diagnosis.sql(cause);
    }
}
