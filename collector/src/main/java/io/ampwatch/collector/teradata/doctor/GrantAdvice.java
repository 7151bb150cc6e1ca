package io.ampwatch.collector.teradata.doctor;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says how to mend a query that failed, which is mostly by a GRANT. */
record GrantAdvice(TeradataSettings settings, TeradataSession session) {
    /** Tries each view by itself, to name all the rights that are lacking and no others. */
    String after(SQLException failure, List<Query> queries) {
        String views = settings.viewsDatabase();
        List<String> steps = new ArrayList<>();
        for (Grant grant : Grant.all(views, requireNonNullElse(settings.user(), "ampwatch"))) {
            if (queries.stream().anyMatch(query -> grant.isNeededBy(query, views))) {
                lacking(grant, failure).ifPresent(steps::add);
            }
        }
        if (steps.isEmpty()) {
            steps.add(
                    TeradataSession.isUnknownName(failure)
                            ? "A copy of a view lacks a column: compare it with 'ampwatch doctor --sql'."
                            : "If it timed out, raise timeoutSeconds. If a view is empty, the user may see only its own objects.");
        }
        return String.join(" ", steps);
    }

    private Optional<String> lacking(Grant grant, SQLException failure) {
        if (grant.isOnFunction()) {
            return Optional.of(grant.sql() + " Session sampling must be on too (SET SESSION RATE).");
        }
        if (grant.isForEachDatabase()) {
            return Optional.of(grant.sql());
        }
        try {
            session.run(grant.probe(), row -> {});
            return Optional.empty();
        } catch (SQLException e) {
            if (!TeradataSession.isUnknownName(e)) {
                return Optional.of(grant.sql());
            }
            // An old release has no MapsV, which is no cause of a failure of another kind.
            return Optional.of(grant.object() + " does not exist or lacks a column: check viewsDatabase.")
                    .filter(advice -> TeradataSession.isUnknownName(failure));
        }
    }
}
