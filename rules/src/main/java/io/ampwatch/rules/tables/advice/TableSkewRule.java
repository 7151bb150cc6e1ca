package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.space.Skew;
import io.ampwatch.rules.tables.analysis.StatisticsFreshness;
import io.ampwatch.rules.tables.analysis.TableSizes;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;

/** {@code table-skew}: a table lies unevenly on the AMPs of its own map. */
record TableSkewRule(TableState state, TableSize size, Thresholds thresholds, StatisticsFreshness freshness)
        implements Rule {

    static Skew skew(TableSize size) {
        return new Skew(size.getAmps(), size.getHottestAmp(), size.getHottestAmpBytes(), size.getUsedBytes());
    }

    @Override
    public RuleType type() {
        return RuleType.TABLE_SKEW;
    }

    /** At the time of the size, so that no other news makes a calm spell longer. */
    @Override
    public Subject subject() {
        return Subject.of(state.getStatus()).at(TableSizes.sizedAt(state));
    }

    @Override
    public List<Finding> findings() {
        return skew(size).findings(thresholds, 1);
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.SKEW;
    }

    @Override
    public long impactBytes() {
        return skew(size).wastedBytes();
    }

    @Override
    public Wording wording() {
        return new TableSkewWording(state, skew(size), freshness);
    }
}
