package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.tables.analysis.MapPlacement;
import io.ampwatch.rules.tables.analysis.TableSizes;
import io.ampwatch.schemas.avro.MapMove;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.RuleType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** {@code table-map}: a table is on too many AMPs, on too few, or on others than the tables that it joins. */
record TableMapRule(TableState state, TableSize size, Thresholds thresholds) implements Rule {

    /** A month-end load still counts as recent. */
    private static final Duration LATELY = Duration.ofDays(35);

    @Override
    public RuleType type() {
        return RuleType.TABLE_MAP;
    }

    @Override
    public Subject subject() {
        return Subject.of(state.getStatus());
    }

    @Override
    public List<Finding> findings() {
        MapMove move = state.getMove();
        List<String> reasons = new ArrayList<>();
        MapPlacement.misfit(size)
                .filter(reason -> !reason.equals(MapPlacement.TOO_WIDE) || !mayFillAgain())
                .ifPresent(reasons::add);
        if (move != null && move.getColocationName() != null) {
            reasons.add("not-colocated");
        }
        return TableRules.findings(reasons, thresholds);
    }

    @Override
    public long impactBytes() {
        return size.getUsedBytes();
    }

    @Override
    public Wording wording() {
        return new TableMapWording(state, size);
    }

    /** On a sparse map, the next load of a table that is only empty for now would land on a few AMPs. */
    private boolean mayFillAgain() {
        Instant since = TableSizes.sizedAt(state).minus(LATELY);
        Instant emptiedAt = state.getEmptiedAt();
        return state.getStatus().getStaging()
                || (emptiedAt != null && emptiedAt.isAfter(since))
                || state.getBytes().stream()
                        .anyMatch(point ->
                                point.getAt() > since.toEpochMilli() && point.getValue() > 2 * size.getUsedBytes());
    }
}
