package io.ampwatch.rules.tables.advice;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.tables.analysis.AmpSampling;
import io.ampwatch.rules.tables.analysis.TableSizes;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.RuleType;
import java.util.ArrayList;
import java.util.List;

/** {@code amp-sample}: the optimizer goes by a random AMP sample of a table, and that sample misleads. */
public record AmpSampleRule(TableState state, Thresholds thresholds, AmpSampling sampling, boolean systemSamplesAllAmps)
        implements Rule {
    public static final String SKEWED = "skewed";

    @Override
    public RuleType type() {
        return RuleType.AMP_SAMPLE;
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
    public long impactBytes() {
        return TableSizes.estimatedBytes(state);
    }

    @Override
    public Wording wording() {
        return new AmpSampleWording(state, sampling, isSkewed());
    }

    private boolean isSkewed() {
        return sampling.isSkewed() && !systemSamplesAllAmps && !sampling.readAllAmps();
    }
}
