package io.ampwatch.rules.remedies;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One script that clears the {@code space-limit} alerts of a system together, and ends with its undo. */
public final class Plan {
    /** Only so many of the databases with the most idle perm are asked, which bounds the work for each alert. */
    private static final int DONORS = 1000;

    private static final Comparator<Planner> LEAST_LEFT = Comparator.comparing(
                    (Planner attempt) -> attempt.unmended().stream().anyMatch(LimitAlert::isOfDbc))
            .thenComparingLong(attempt ->
                    attempt.unmended().stream().filter(LimitAlert::isCritical).count())
            .thenComparingInt(attempt -> attempt.unmended().size());

    private final String sql;
    private final boolean mendsAll;

    private Plan(String sql, boolean mendsAll) {
        this.sql = sql;
        this.mendsAll = mendsAll;
    }

    /** The spaces are all that are known of one system, whether their alerts fire or not. */
    public static Plan of(List<SpaceState> spaces, Policy policy, @Nullable SystemState system) {
        List<LimitAlert> alerts =
                spaces.stream().flatMap(state -> LimitAlert.of(state).stream()).toList();
        if (alerts.isEmpty()) {
            return new Plan("-- No space is near its limit, so no change is needed.\n", true);
        }
        Map<String, SpaceState> byKey = new HashMap<>();
        spaces.forEach(state -> byKey.put(Names.spaceKey(state.getStatus()), state));
        List<String> donors = mostIdle(spaces, policy);
        return of(alerts, new Hierarchy(alerts.get(0).space().getSystem(), policy, system, byKey::get, () -> donors));
    }

    /** Tries an ample margin, then a tight one, and only then a spool reserve. The first that leaves the least wins. */
    static Plan of(List<LimitAlert> alerts, Hierarchy hierarchy) {
        List<LimitAlert> ordered = alerts.stream().sorted(mostUrgent(hierarchy)).toList();
        Planner best = new Planner(ordered, hierarchy, Margin.AMPLE, false);
        for (boolean mayUseReserve : List.of(false, true)) {
            if (!best.unmended().isEmpty()) {
                Planner tight = new Planner(ordered, hierarchy, Margin.TIGHT, mayUseReserve);
                best = LEAST_LEFT.compare(tight, best) < 0 ? tight : best;
            }
        }
        String unmended = best.unmended().stream()
                .map(alert -> "-- Not mended: " + Planner.title(alert.space()) + ".\n")
                .collect(Collectors.joining());
        return new Plan(unmended + best.sql(), best.unmended().isEmpty());
    }

    /** Each statement stands on a line of its own. The undo follows as comments, in the order in which to run it. */
    public String sql() {
        return sql;
    }

    /** False if an alert is left, which the script then names. */
    public boolean mendsAll() {
        return mendsAll;
    }

    /** After DBC come the databases that are over their limits, from the top, since no perm can pass through them. */
    private static Comparator<LimitAlert> mostUrgent(Hierarchy hierarchy) {
        return Comparator.comparing((LimitAlert alert) -> !alert.isOfDbc())
                .thenComparingInt(alert -> PermTransfers.isOverdrawn(alert.space(), SpaceLimits.of(alert.space()))
                        ? hierarchy.lineage(alert.space()).size()
                        : Integer.MAX_VALUE)
                .thenComparing(alert -> !alert.isCritical())
                .thenComparing(alert -> Names.spaceKey(alert.space()));
    }

    private static List<String> mostIdle(List<SpaceState> spaces, Policy policy) {
        return spaces.stream()
                .filter(state -> IdlePerm.mayGive(state.getStatus()))
                .map(state -> Map.entry(state.getStatus().getDatabase(), IdlePerm.of(state, policy)))
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(DONORS)
                .map(Map.Entry::getKey)
                .toList();
    }
}
