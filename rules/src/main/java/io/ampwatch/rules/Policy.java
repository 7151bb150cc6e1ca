package io.ampwatch.rules;

import io.ampwatch.schemas.NamePattern;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.TableStatus;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** All that the rules take from the configuration. */
public final class Policy {
    private static final String DBC = "DBC";

    private record Entry(
            NamePattern system, NamePattern database, NamePattern table, ThresholdSettings settings, String text) {}

    private final Function<String, DbsControl> dbsControl;
    private final List<Entry> entries;
    private final Alerts alerts;

    /** Of the entries that match a subject, later ones win. */
    public Policy(Function<String, DbsControl> dbsControl, List<ThresholdSettings> thresholds, String runbookUrl) {
        this.dbsControl = dbsControl;
        entries = thresholds.stream()
                .map(settings -> new Entry(
                        NamePattern.of(settings.system()),
                        NamePattern.of(settings.database()),
                        NamePattern.of(settings.table()),
                        settings,
                        settings.toString()))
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

    /** Changes with any setting that can change a verdict about this system. */
    public String fingerprint(String system) {
        return Names.id(Stream.concat(
                        Stream.of(dbsControl.apply(system).toString()),
                        entries.stream()
                                .filter(entry -> entry.system().matches(system))
                                .map(Entry::text))
                .toArray(String[]::new));
    }

    public Alerts alerts() {
        return alerts;
    }

    public Thresholds of(String system) {
        Thresholds thresholds = Thresholds.DEFAULTS;
        for (Entry entry : entries) {
            if (entry.system().matches(system)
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
            boolean named = dbc
                    ? DBC.equalsIgnoreCase(settings.database())
                    : entry.database().matches(database);
            if (named
                    && settings.table() == null
                    && entry.system().matches(system)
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
                    && entry.system().matches(table.getSystem())
                    && entry.database().matches(table.getDatabase())
                    && entry.table().matches(table.getTable())) {
                thresholds = thresholds.with(entry.settings());
            }
        }
        return thresholds;
    }
}
