package io.ampwatch.cli.report;

import io.ampwatch.rules.space.WhatIf;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.Severity;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** How many spaces would fail, which is to have a critical alert, or only be warned of at one global soft limit. */
public record SoftLimitEffect(int softLimitPercent, int failing, int warned) {
    /** At the usual choices of soft limit, with the rest of the change as it is. */
    static List<SoftLimitEffect> all(WhatIf whatIf, Change change) {
        return Stream.of(0, 5, 10, 20)
                .map(percent -> of(percent, whatIf, change))
                .toList();
    }

    private static SoftLimitEffect of(int percent, WhatIf whatIf, Change change) {
        List<Severity> alerts = whatIf.states(change.withSoftLimit(percent)).stream()
                .flatMap(state -> state.getStanding().getAlerts().values().stream())
                .map(OpenAlert::getSeverity)
                .toList();
        return new SoftLimitEffect(
                percent,
                Collections.frequency(alerts, Severity.CRITICAL),
                Collections.frequency(alerts, Severity.WARNING));
    }
}
