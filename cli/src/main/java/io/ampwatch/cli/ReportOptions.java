package io.ampwatch.cli;

import io.ampwatch.schemas.refusals.BadUsage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code check} and {@code what-if} have in common. */
final class ReportOptions {
    static final String EXIT_STATUS =
            "%nExit status: 0 nothing or only info fires, 1 a warning, 2 a critical, 3 bad input or usage.";
    static final String RUNBOOK = "docs/runbook.md";

    enum Format {
        TEXT,
        JSON,
        SQL
    }

    @Mixin
    private SoftLimitOption softLimit;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "text",
            description = "text (default) or json; for check also sql, the statistics to collect tonight.")
    private Format format;

    @Option(names = "--all", description = "List every space and table in the text report, not just the worst.")
    private boolean all;

    @Nullable
    Integer softLimitPercent() {
        return softLimit.percent();
    }

    Format format() {
        return format;
    }

    boolean all() {
        return all;
    }

    static @Nullable Integer within(String option, @Nullable Integer value, int lowest, int highest) {
        if (value != null && (value < lowest || value > highest)) {
            throw new BadUsage(option + " must be from " + lowest + " to " + highest);
        }
        return value;
    }
}
