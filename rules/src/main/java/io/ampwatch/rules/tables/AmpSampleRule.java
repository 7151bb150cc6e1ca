package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.Finding;
import io.ampwatch.rules.Rule;
import io.ampwatch.rules.Subject;
import io.ampwatch.rules.Thresholds;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Sql;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SampleState;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import java.util.ArrayList;
import java.util.List;

/** {@code amp-sample}: the optimizer goes by a random AMP sample of a table, and that sample misleads. */
record AmpSampleRule(TableState state, Thresholds thresholds, Sampling sampling, boolean systemSamplesAllAmps)
        implements Rule {
    static final String NAME = "amp-sample";
    static final String SKEWED = "skewed";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Subject subject() {
        return Subject.of(state.getStatus());
    }

    @Override
    public List<Finding> findings() {
        List<String> reasons = new ArrayList<>();
        if (sampling.leans() && isSkewed()) {
            reasons.add(SKEWED);
        }
        if (sampling.leans() && sampling.change().isPresent()) {
            reasons.add("outdated");
        }
        return TableRules.findings(reasons, thresholds);
    }

    @Override
    public Cause cause(List<String> reasons) {
        return reasons.contains(SKEWED) ? Cause.SKEW : Cause.UNKNOWN;
    }

    @Override
    public String problem(Cause cause) {
        List<String> parts = new ArrayList<>();
        if (isSkewed()) {
            TableStatus table = state.getStatus();
            parts.add("one AMP can give from " + Units.percent(requireNonNull(table.getOneAmpSampleLow())) + " to "
                    + Units.percent(requireNonNull(table.getOneAmpSampleHigh())) + " of its rows as the estimate");
        }
        sampling.change()
                .ifPresent(change -> parts.add(
                        sample() + ", and since then " + change.words().get()));
        return why() + "the optimizer goes by samples; " + String.join("; ", parts);
    }

    @Override
    public String figures() {
        SampleState life = sampling.state();
        return life == null ? "no sample misleads the optimizer" : sample() + ", and is " + Names.label(life);
    }

    @Override
    public long impactBytes() {
        return TableRules.bytes(state);
    }

    @Override
    public String remedy(Cause cause) {
        TableSql sql = new TableSql(state);
        String counters = "-- With its changes counted, the optimizer needs no sample to see them.\n"
                + "BEGIN QUERY LOGGING WITH USECOUNT ON "
                + Sql.name(state.getStatus().getDatabase()) + ";\n";
        return "-- Give the optimizer the true row count. That drops its sample too.\n" + sql.collect()
                + (sampling.isUncounted() ? counters : "");
    }

    private boolean isSkewed() {
        return sampling.isSkewed() && !systemSamplesAllAmps && !sampling.readAllAmps();
    }

    private String why() {
        if (sampling.lacksStatistics()) {
            return "without statistics, ";
        }
        return sampling.isUncounted() ? "without change counters, " : "";
    }

    private String sample() {
        return "its sample is from "
                + Units.time(requireNonNull(state.getSample()).getTakenAt());
    }
}
