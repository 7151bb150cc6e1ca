package io.ampwatch.rules.policy;

import io.ampwatch.rules.alerts.AlertLifeCycle;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.TrustedRecords;
import io.ampwatch.schemas.names.NamePattern;
import io.ampwatch.schemas.names.Names;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that the rules take from the configuration. */
public final class Policy {
    private static final String DBC = "DBC";

    static {
        // The rules build records in processes that may not have decoded any.
        TrustedRecords.register();
    }

    private record Entry(
            NamePattern system, NamePattern database, NamePattern table, ThresholdSettings settings, String text) {
        boolean isFor(SpaceKind kind) {
            return settings.table() == null && (settings.kind() == null || settings.kind() == kind);
        }
    }

    private final Function<String, DbsControl> dbsControl;
    private final List<Entry> entries;
    private final AlertLifeCycle alerts;
    private final List<ListedSystem> listed;

    /** Of the entries that match a subject, later ones win. */
    public Policy(Function<String, DbsControl> dbsControl, List<ThresholdSettings> thresholds, String runbookUrl) {
        this(dbsControl, thresholds, runbookUrl, List.of());
    }

    public Policy(
            Function<String, DbsControl> dbsControl,
            List<ThresholdSettings> thresholds,
            String runbookUrl,
            List<ListedSystem> listed) {
        this.listed = listed;
        this.dbsControl = dbsControl;
        entries = thresholds.stream()
                .map(settings -> new Entry(
                        NamePattern.of(settings.system()),
                        NamePattern.of(settings.database()),
                        NamePattern.of(settings.table()),
                        settings,
                        settings.toString()))
                .toList();
        alerts = new AlertLifeCycle(runbookUrl);
    }

    public static boolean isDbcPerm(String database, SpaceKind kind) {
        return kind == SpaceKind.PERM && database.equalsIgnoreCase(DBC);
    }

    public int softLimitPercent(String system) {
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

    /** The entries as they were configured. */
    public List<ThresholdSettings> thresholds() {
        return entries.stream().map(Entry::settings).toList();
    }

    public List<ListedSystem> listed() {
        return listed;
    }

    public AlertLifeCycle alerts() {
        return alerts;
    }

    /** For a whole system, which takes only entries that name nothing narrower. */
    public Thresholds of(String system) {
        return Thresholds.of(
                matching(
                        system,
                        entry -> entry.settings().database() == null
                                && entry.settings().kind() == null
                                && entry.settings().table() == null),
                false);
    }

    /** DBC's perm takes only entries that name DBC, so that no broad one loosens it by accident. */
    public Thresholds of(String system, String database, SpaceKind kind) {
        boolean dbc = isDbcPerm(database, kind) && !of(system).ignore();
        Predicate<Entry> named = entry -> dbc
                ? DBC.equalsIgnoreCase(entry.settings().database())
                : entry.database().matches(database);
        return Thresholds.of(matching(system, named.and(entry -> entry.isFor(kind))), dbc);
    }

    /** An entry that names a kind is about spaces alone. */
    public Thresholds of(TableStatus table) {
        return ofTable(table.getSystem(), table.getDatabase(), table.getTable());
    }

    public Thresholds ofTable(String system, String database, String table) {
        Predicate<Entry> named =
                entry -> entry.database().matches(database) && entry.table().matches(table);
        return Thresholds.of(
                matching(system, named.and(entry -> entry.settings().kind() == null)), false);
    }

    private List<ThresholdSettings> matching(String system, Predicate<Entry> applies) {
        return entries.stream()
                .filter(entry -> applies.test(entry) && entry.system().matches(system))
                .map(Entry::settings)
                .toList();
    }
}
