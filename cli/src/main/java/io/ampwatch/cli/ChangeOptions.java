package io.ampwatch.cli;

import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.rules.space.WhatIf.Placement;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.refusals.BadUsage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The change to the system that {@code what-if} and {@code plan} assume. */
final class ChangeOptions {
    @Option(
            names = "--amps",
            paramLabel = "N",
            description = "The number of AMPs, with every limit as it is. For tables, the worse of moved and unmoved"
                    + " decides.")
    private @Nullable Integer amps;

    @Option(names = "--moved", description = "With --amps: the tables have moved to all AMPs.")
    private boolean moved;

    @Option(names = "--unmoved", description = "With --amps: the tables, and spool too, are still on the old AMPs.")
    private boolean unmoved;

    @Option(names = "--skew", paramLabel = "N", description = "The SKEW of every space, 0 to 10000.")
    private @Nullable Integer skew;

    Change change(@Nullable Integer softLimitPercent) {
        return new Change(
                ReportOptions.within("--amps", amps, 1, Contract.MAX_AMPS),
                placement(),
                ReportOptions.within("--skew", skew, 0, Contract.UNLIMITED_SKEW),
                softLimitPercent);
    }

    private Placement placement() {
        if (!moved && !unmoved) {
            return Placement.WORSE;
        }
        if (moved && unmoved) {
            throw new BadUsage("give --moved or --unmoved, not both");
        }
        if (amps == null) {
            throw new BadUsage((moved ? "--moved" : "--unmoved") + " needs --amps");
        }
        return moved ? Placement.MOVED : Placement.UNMOVED;
    }
}
