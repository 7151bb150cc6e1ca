package io.ampwatch.rules;

import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.List;

/** A rule about one space. It judges single samples; {@link Reasons} decides what holds over time. */
interface SpaceRule {
    String name();

    /** One finding for each reason that can apply to this space, gravest first. */
    List<Finding> findings(SpaceStatus space);

    Cause cause(SpaceStatus space, List<String> reasons);

    /** The space's present figures in words, to follow its name in a summary. */
    String describe(SpaceStatus space);

    String remedy(SpaceStatus space, Cause cause);
}
