package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.tables.analysis.MapPlacement;
import io.ampwatch.schemas.avro.MapMove;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.RuleType;
import java.util.ArrayList;
import java.util.List;

/** {@code table-map}: a table is on too many AMPs, on too few, or on others than the tables that it joins. */
record TableMapRule(TableState state, TableSize size, Thresholds thresholds) implements Rule {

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
        List<String> reasons =
                new ArrayList<>(MapPlacement.misfit(size).stream().toList());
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
}
