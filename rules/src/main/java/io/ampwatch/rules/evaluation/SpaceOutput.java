package io.ampwatch.rules.evaluation;

import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.function.Supplier;

/** What the evaluator of spaces reports besides. */
public interface SpaceOutput extends EvaluatorOutput {
    /** A space's new figures. */
    default void status(SpaceStatus status) {}

    /** Its new picture, which is only drawn if it is asked for. */
    default void picture(SpaceStatus status, Supplier<SpacePicture> picture) {}

    /** The last figures of a space that is gone or forgotten. */
    default void gone(SpaceStatus status) {}

    /** News of a database's free perm, for the remedies of its tables. */
    default void room(String system, DatabaseRoom room) {}
}
