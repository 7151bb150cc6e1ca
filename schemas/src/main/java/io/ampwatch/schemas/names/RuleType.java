package io.ampwatch.schemas.names;

import java.util.List;
import java.util.stream.Stream;

/** The catalogue of rules. Alerts, routes, silences, the console and the runbook all take a rule's name from here. */
public enum RuleType {
    SPACE_LIMIT(false),
    SYSTEM_SPACE(false),
    CAPACITY(false),
    TELEMETRY_SILENT(false),
    TELEMETRY_UNJUDGED(false),
    IMPORT_LAPSED(false),
    INPUT_LOST(false),
    LEFTOVER_SPOOL(false),
    SPACE_SKEW(false),
    PEAK_PINNED(false),
    TABLE_SKEW(true),
    TABLE_MAP(true),
    STALE_STATISTICS(true),
    AMP_SAMPLE(true);

    private final String label = Names.label(this).replace('_', '-');
    private final boolean aboutTables;

    RuleType(boolean aboutTables) {
        this.aboutTables = aboutTables;
    }

    public static RuleType of(String label) {
        return valueOf(Names.fold(label).replace('-', '_'));
    }

    public static List<String> labels() {
        return Stream.of(values()).map(RuleType::label).toList();
    }

    /** The name that users see and that is stored, such as space-limit. */
    public String label() {
        return label;
    }

    /** Whether it fires for single tables. */
    public boolean isAboutTables() {
        return aboutTables;
    }
}
