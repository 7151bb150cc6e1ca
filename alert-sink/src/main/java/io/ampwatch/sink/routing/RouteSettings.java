package io.ampwatch.sink.routing;

import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.refusals.BadSetting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of {@code routes}: the receivers that get the alerts which match all that it names. */
public record RouteSettings(
        List<String> receivers,
        @Nullable List<String> system,
        @Nullable List<String> database,
        @Nullable List<String> table,
        @Nullable List<String> rule,
        @Nullable List<SpaceKind> kind,
        @Nullable List<Severity> severity) {
    public RouteSettings {
        if (BadSetting.required("receivers", receivers).isEmpty()) {
            throw new BadSetting("receivers", "must name one or more");
        }
        AlertMatcher.of(system, database, table, rule, kind, severity);
    }

    Matchers matchers() {
        return AlertMatcher.of(system, database, table, rule, kind, severity);
    }
}
