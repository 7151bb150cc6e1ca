package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SamplingAdvice;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;

/** {@code amp-sample} for a whole system: setting RandomAmpSampling to A would pay. */
public record AllAmpSamplingRule(Subject subject, SamplingAdvice advice) implements Rule {
    /** Fewer tables than this are sooner mended one by one. */
    private static final int FEWEST_TABLES = 5;

    /** Every table that leans on samples pays for the setting, so a fair share of them must gain. */
    private static final int LEAST_PERCENT = 5;

    public static SamplingAdvice advice(int leaning, int skewed, List<String> helped) {
        return new SamplingAdvice(
                leaning, skewed, helped, skewed >= FEWEST_TABLES && 100L * skewed >= (long) LEAST_PERCENT * leaning);
    }

    @Override
    public RuleType type() {
        return RuleType.AMP_SAMPLE;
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
    public Wording wording() {
        return new AllAmpSamplingWording(advice);
    }
}
