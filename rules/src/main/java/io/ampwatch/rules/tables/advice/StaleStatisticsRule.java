package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.tables.analysis.StatisticsFreshness;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;

/** {@code stale-statistics}: the optimizer plans with figures that no longer hold, or with none. */
record StaleStatisticsRule(TableState state, Thresholds thresholds, StatisticsFreshness freshness) implements Rule {

    @Override
    public RuleType type() {
        return RuleType.STALE_STATISTICS;
    }

    @Override
    public Subject subject() {
        return Subject.of(state.getStatus());
    }

    @Override
    public List<Finding> findings() {
        return TableRules.findings(freshness.reasons(), thresholds);
    }

    @Override
    public long impactBytes() {
        return state.getStatus().getCollectWorth();
    }

    @Override
    public Wording wording() {
        return new StaleStatisticsWording(state, freshness);
    }
}
