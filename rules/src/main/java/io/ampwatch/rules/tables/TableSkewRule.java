package io.ampwatch.rules.tables;

import io.ampwatch.rules.Finding;
import io.ampwatch.rules.Rule;
import io.ampwatch.rules.Skew;
import io.ampwatch.rules.Subject;
import io.ampwatch.rules.Thresholds;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import java.util.List;

/** {@code table-skew}: a table lies unevenly on the AMPs of its own map. */
record TableSkewRule(TableState state, TableSize size, Thresholds thresholds, Freshness freshness) implements Rule {
    static final String NAME = "table-skew";

    static Skew skew(TableSize size) {
        return new Skew(size.getAmps(), size.getHottestAmp(), size.getHottestAmpBytes(), size.getUsedBytes());
    }

    @Override
    public String name() {
        return NAME;
    }

    /** At the time of the size, so that no other news makes a calm spell longer. */
    @Override
    public Subject subject() {
        return Subject.of(state.getStatus()).at(TableRules.sizedAt(state));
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
    public String problem(Cause cause) {
        return "skewed: " + figures();
    }

    @Override
    public String figures() {
        return "of its " + size.getAmps() + " AMPs, " + skew(size).words();
    }

    @Override
    public long impactBytes() {
        return skew(size).wastedBytes();
    }

    @Override
    public String remedy(Cause cause) {
        TableSql sql = new TableSql(state);
        return sql.hotValues()
                + "-- Then copy it into a table with a more selective primary index, or with none if it only stages data.\n"
                + freshness.sampled().map(sql::fullScan).orElse("");
    }
}
