package io.ampwatch.rules;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One alert per rule and space: how the reasons that hold open and escalate it, and what it says. */
final class Alerts {
    private Alerts() {}

    /** The alert for findings that hold, gravest first. It continues {@code before}, if that was open. */
    static OpenAlert open(SpaceRule rule, SpaceStatus space, List<Finding> holding, @Nullable OpenAlert before) {
        Severity severity = holding.get(0).severity();
        List<String> reasons = holding.stream().map(Finding::reason).toList();
        Cause cause = rule.cause(space, reasons);
        Instant now = space.getSampledAt();
        if (before == null) {
            return new OpenAlert(severity, reasons, cause, now, now);
        }
        return new OpenAlert(
                severity,
                reasons,
                cause == Cause.UNKNOWN ? before.getCause() : cause,
                before.getStartedAt(),
                severity == before.getSeverity() ? before.getAt() : now);
    }

    static Alert firing(SpaceRule rule, SpaceStatus space, OpenAlert open) {
        return base(rule, space, open)
                .setState(AlertState.FIRING)
                .setAt(open.getAt())
                .setSummary(subject(space) + ": " + rule.describe(space) + ". " + cause(space, open.getCause()))
                .setRemedy(rule.remedy(space, open.getCause()))
                .build();
    }

    static Alert resolved(SpaceRule rule, SpaceStatus space, OpenAlert open) {
        return base(rule, space, open)
                .setState(AlertState.RESOLVED)
                .setAt(space.getSampledAt())
                .setSummary(subject(space) + " has recovered: " + rule.describe(space) + ".")
                .setRemedy("")
                .build();
    }

    private static Alert.Builder base(SpaceRule rule, SpaceStatus space, OpenAlert open) {
        return Alert.newBuilder()
                .setId(Names.id(rule.name(), Names.spaceKey(space.getSystem(), space.getDatabase(), space.getKind())))
                .setRule(rule.name())
                .setSeverity(open.getSeverity())
                .setStartedAt(open.getStartedAt())
                .setSampledAt(space.getSampledAt())
                .setSystem(space.getSystem())
                .setDatabase(space.getDatabase())
                .setKind(space.getKind())
                .setReasons(open.getReasons())
                .setCause(open.getCause());
    }

    private static String subject(SpaceStatus space) {
        return space.getDatabase() + " " + Names.label(space.getKind()) + " on " + space.getSystem();
    }

    private static String cause(SpaceStatus space, Cause cause) {
        String missing = space.getMissingAmps() == 0
                ? ""
                : "; " + space.getMissingAmps() + " of " + space.getAmps() + " AMPs did not report";
        return "Cause: " + Names.label(cause) + missing + ".";
    }
}
