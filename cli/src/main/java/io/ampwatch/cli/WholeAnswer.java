package io.ampwatch.cli;

import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.transport.kafka.SkippedRecords;

/** Keeps a listing that lacks some records from passing for a whole one. */
final class WholeAnswer {
    private WholeAnswer() {}

    /** Ends the command with an error if anything was skipped. What could be read should be printed first. */
    static void require(SkippedRecords skipped) {
        if (!skipped.problems().isEmpty()) {
            throw new BadUsage("the answer is incomplete: "
                    + String.join("; ", skipped.problems().values()));
        }
    }
}
