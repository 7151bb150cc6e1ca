package io.ampwatch.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --soft-limit-percent} option of the commands that judge files. */
final class SoftLimitOption {
    @Option(
            names = "--soft-limit-percent",
            paramLabel = "N",
            description = "GlobalSpaceSoftLimitPercent of DBS Control. Default: as configured, else 0.")
    private @Nullable Integer percent;

    @Nullable
    Integer percent() {
        return ReportOptions.within("--soft-limit-percent", percent, 0, 100);
    }
}
