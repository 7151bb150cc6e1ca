package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.remedies.TableStatements;
import io.ampwatch.rules.space.Skew;
import io.ampwatch.rules.tables.analysis.StatisticsFreshness;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.TableState;

/** The words of {@code table-skew}. */
record TableSkewWording(TableState state, Skew skew, StatisticsFreshness freshness) implements Wording {
    @Override
    public String problem(Cause cause) {
        return "skewed: " + figures();
    }

    @Override
    public String figures() {
        return "of its " + skew.amps() + " AMPs, " + skew.words();
    }

    @Override
    public String remedy(Cause cause) {
        TableStatements sql = new TableStatements(state);
        return sql.hotValues()
                + (sql.isJoinIndex()
                        ? "-- Then drop it, and create it again with a more selective primary index.\n"
                        : "-- Then copy it into a table with a more selective primary index, or with none if it only stages data.\n")
                + freshness.sampled().map(sql::fullScan).orElse("");
    }
}
