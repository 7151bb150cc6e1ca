package io.ampwatch.rules.tables;

import io.ampwatch.rules.Finding;
import io.ampwatch.rules.Rule;
import io.ampwatch.rules.Subject;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SamplingAdvice;
import io.ampwatch.schemas.avro.Severity;
import java.util.List;

/** {@code amp-sample} for a whole system: setting RandomAmpSampling to A would pay. */
public record AllAmpSamplingRule(Subject subject, SamplingAdvice advice) implements Rule {
    /** Fewer tables than this are sooner mended one by one. */
    private static final int FEWEST_TABLES = 5;

    /** Every table that leans on samples pays for the setting, so a fair share of them must gain. */
    private static final int LEAST_PERCENT = 5;

    static SamplingAdvice advice(int leaning, int skewed, List<String> helped) {
        return new SamplingAdvice(
                leaning, skewed, helped, skewed >= FEWEST_TABLES && 100L * skewed >= (long) LEAST_PERCENT * leaning);
    }

    /** The advice in one sentence, whichever way it goes. */
    public static String words(SamplingAdvice advice) {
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

    @Override
    public String name() {
        return AmpSampleRule.NAME;
    }

    @Override
    public List<Finding> findings() {
        return advice.getPays() ? List.of(Finding.event("all-amp-sampling", Severity.INFO)) : List.of();
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.SKEW;
    }

    @Override
    public String problem(Cause cause) {
        return figures();
    }

    @Override
    public String figures() {
        return words(advice);
    }

    @Override
    public String remedy(Cause cause) {
        return """
                -- No SQL does this. Set RandomAmpSampling to A in DBS Control, or ask Teradata's support to.
                -- Each sample then costs about 15% more. Afterwards set randomAmpSampling in AmpWatch's configuration.
                """;
    }
}
