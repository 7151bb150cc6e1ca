package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SamplingAdvice;
import io.ampwatch.schemas.text.Units;

/** The words of {@code amp-sample} for a whole system. */
public record AllAmpSamplingWording(SamplingAdvice advice) implements Wording {
    @Override
    public String problem(Cause cause) {
        return figures();
    }

    @Override
    public String remedy(Cause cause) {
        return """
                -- No SQL does this. Set RandomAmpSampling to A in DBS Control, or ask Teradata's support to.
                -- Each sample then costs about 15% more. Afterwards set randomAmpSampling in AmpWatch's configuration.
                """;
    }

    /** The advice in one sentence, whichever way it goes. */
    @Override
    public String figures() {
        int more = advice.getSkewedTables() - advice.getHelped().size();
        String tables = advice.getHelped().isEmpty()
                ? ""
                : ": " + String.join(", ", advice.getHelped())
                        + (more > 0 ? " and " + Units.count(more) + " more" : "");
        return "sampling all AMPs would "
                + (advice.getPays() ? "pay" : "not pay, since statistics on so few are cheaper")
                + ". Of the tables for which the optimizer goes by samples, it would help "
                + Units.count(advice.getSkewedTables()) + " in " + Units.count(advice.getLeaningTables()) + tables;
    }
}
