package io.ampwatch.rules.tables.advice;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.remedies.TableStatements;
import io.ampwatch.rules.tables.analysis.AmpSampling;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SampleState;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.util.ArrayList;
import java.util.List;

/** The words of {@code amp-sample}. */
record AmpSampleWording(TableState state, AmpSampling sampling, boolean skewed) implements Wording {
    @Override
    public String problem(Cause cause) {
        List<String> parts = new ArrayList<>();
        if (skewed) {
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
    public String remedy(Cause cause) {
        TableStatements sql = new TableStatements(state);
        String counters = "-- With its changes counted, the optimizer needs no sample to see them.\n"
                + "BEGIN QUERY LOGGING WITH USECOUNT ON "
                + Sql.name(state.getStatus().getDatabase()) + ";\n";
        return "-- Give the optimizer the true row count. That drops its sample too.\n" + sql.collect()
                + (sampling.isUncounted() ? counters : "");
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
