package io.ampwatch.rules.tables;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.TableStatus;

/** Where {@link TableWatch} reports. */
public interface TableVerdicts {
    /** An alert that began or ended. */
    void alert(Alert alert);

    /** A firing alert whose reasons or remedy changed. */
    default void reworded(Alert alert) {}

    /** A table's new figures. */
    default void status(TableStatus status) {}

    /** A live feed was heard of, or turned off. */
    default void feed(FeedStatus feed) {}

    /** A reading was taken in, or held nothing new. */
    default void reading(boolean news) {}

    /** The answer to an import, or to a request to forget. */
    default void receipt(Receipt receipt) {}

    /** The last figures of a table that is gone or forgotten. */
    default void gone(TableStatus status) {}

    /** A database's heaviest tables, for the alerts about its perm. */
    default void culprits(String system, Culprits culprits) {}

    /** Work is left that did not fit one event. It goes on with the system's next tick. */
    default void tickWanted(String system) {}
}
