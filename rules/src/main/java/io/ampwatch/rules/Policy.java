package io.ampwatch.rules;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.TableStatus;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that the rules take from the configuration. */
public final class Policy {
    private static final String DBC = "DBC";

    private record Entry(Pattern system, Pattern database, Pattern table, ThresholdSettings settings) {}

    private final Function<String, DbsControl> dbsControl;
    private final List<Entry> entries;
    private final Alerts alerts;

    /** Of the entries that match a subject, later ones win. */
    public Policy(Function<String, DbsControl> dbsControl, List<ThresholdSettings> thresholds, String runbookUrl) {
        this.dbsControl = dbsControl;
        entries = thresholds.stream()
                .map(settings ->
                        new Entry(glob(settings.system()), glob(settings.database()), glob(settings.table()), settings))
                .toList();
        alerts = new Alerts(runbookUrl);
    }

    static boolean isDbcPerm(String database, SpaceKind kind) {
        return kind == SpaceKind.PERM && database.equalsIgnoreCase(DBC);
    }

    int softLimitPercent(String system) {
        return dbsControl.apply(system).softLimitPercent();
    }

    public boolean samplesAllAmps(String system) {
        return dbsControl.apply(system).samplesAllAmps();
    }

    public Alerts alerts() {
        return alerts;
    }

    public Thresholds of(String system) {
        Thresholds thresholds = Thresholds.DEFAULTS;
        for (Entry entry : entries) {
            if (matches(entry.system(), system)
                    && entry.settings().database() == null
                    && entry.settings().kind() == null
                    && entry.settings().table() == null) {
                thresholds = thresholds.with(entry.settings());
            }
        }
        return thresholds;
    }

    /** DBC's perm takes only entries that name DBC, so that no broad one loosens it by accident. */
    Thresholds of(String system, String database, SpaceKind kind) {
        boolean dbc = isDbcPerm(database, kind) && !of(system).ignore();
        Thresholds thresholds = dbc ? Thresholds.DBC_DEFAULTS : Thresholds.DEFAULTS;
        for (Entry entry : entries) {
            ThresholdSettings settings = entry.settings();
            boolean named = dbc ? DBC.equalsIgnoreCase(settings.database()) : matches(entry.database(), database);
            if (named
                    && settings.table() == null
                    && matches(entry.system(), system)
                    && (settings.kind() == null || settings.kind() == kind)) {
                thresholds = thresholds.with(settings);
            }
        }
        return thresholds;
    }

    /** An entry that names a kind is about spaces alone. */
    public Thresholds of(TableStatus table) {
        Thresholds thresholds = Thresholds.DEFAULTS;
        for (Entry entry : entries) {
            if (entry.settings().kind() == null
                    && matches(entry.system(), table.getSystem())
                    && matches(entry.database(), table.getDatabase())
                    && matches(entry.table(), table.getTable())) {
                thresholds = thresholds.with(entry.settings());
            }
        }
        return thresholds;
    }

    private static boolean matches(Pattern pattern, String name) {
        return pattern.matcher(Names.fold(name)).matches();
    }

    private static Pattern glob(@Nullable String pattern) {
        return Pattern.compile(
                Names.fold(pattern == null ? "*" : pattern)
                        .codePoints()
                        .mapToObj(letter -> switch (letter) {
                            case '*' -> ".*";
                            case '?' -> ".";
                            default -> Pattern.quote(Character.toString(letter));
                        })
                        .collect(Collectors.joining()),
                Pattern.DOTALL);
    }
}
