package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import java.time.Instant;
import java.util.List;

final class TestAlerts {
    static final Instant START = Instant.parse("2026-03-02T00:00:00Z");

    private TestAlerts() {}

    static Alert firing(String id, Severity severity) {
        return new Alert(
                id,
                "space-limit",
                AlertState.FIRING,
                severity,
                START,
                START,
                START,
                "prod",
                "Été \"x\"",
                SpaceKind.PERM,
                null,
                List.of("amp-near-limit"),
                Cause.SKEW,
                "summary",
                "line 1\nline 2",
                "runbook#space-limit");
    }

    static Alert resolved(String id) {
        Alert alert = firing(id, Severity.WARNING);
        alert.setState(AlertState.RESOLVED);
        return alert;
    }
}
