package io.ampwatch.rules;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.function.Supplier;

/** Where {@link SpaceWatch} reports. */
public interface Verdicts {
    /** An alert whose state, severity, reasons or cause changed. */
    void alert(Alert alert);

    /** A firing alert whose text alone changed. */
    default void reworded(Alert alert) {}

    /** News of a database's free perm, for the remedies of its tables. */
    default void room(String system, DatabaseRoom room) {}

    /** A space's new figures. */
    default void status(SpaceStatus status) {}

    /** Its new picture, which is only drawn if it is asked for. */
    default void picture(SpaceStatus status, Supplier<SpacePicture> picture) {}

    /** A live feed was heard of, or turned off. */
    default void feed(FeedStatus feed) {}

    /** A sample was taken in, or was ignored as old or repeated. */
    default void sample(boolean news) {}

    /** The answer to an import, or to a request to forget. */
    default void receipt(Receipt receipt) {}

    /** The last figures of a space that is gone or forgotten. */
    default void gone(SpaceStatus status) {}

    /** Work is left that did not fit one event. It goes on with the system's next tick. */
    default void tickWanted(String system) {}
}
