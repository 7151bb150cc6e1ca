package io.ampwatch.rules.evaluation;

import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.TableStatus;

/** What the evaluator of tables reports besides. */
public interface TableOutput extends EvaluatorOutput {
    /** A table's new figures. */
    default void status(TableStatus status) {}

    /** The last figures of a table that is gone or forgotten. */
    default void gone(TableStatus status) {}

    /** A database's heaviest tables, for the alerts about its perm. */
    default void culprits(String system, Culprits culprits) {}
}
