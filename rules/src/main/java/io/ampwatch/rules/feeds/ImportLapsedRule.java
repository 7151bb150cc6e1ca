package io.ampwatch.rules.feeds;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.schemas.avro.Lapses;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code import-lapsed}: imports go on, but keep lacking spaces that they used to hold. Null lapses mean none. */
public record ImportLapsedRule(Subject subject, @Nullable Lapses lapses) implements Rule {
    @Override
    public RuleType type() {
        return RuleType.IMPORT_LAPSED;
    }

    @Override
    public List<Finding> findings() {
        return lapses == null || lapses.getSpaces() == 0
                ? List.of()
                : List.of(Finding.event("spaces-missing", Severity.WARNING));
    }

    @Override
    public Wording wording() {
        return lapses == null
                ? new ImportLapsedWording(subject.system(), 0, Map.of())
                : new ImportLapsedWording(subject.system(), lapses.getSpaces(), lapses.getExamples());
    }
}
