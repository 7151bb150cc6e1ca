package io.ampwatch.console.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.TableDirectory;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer of /api/tables: one page of the tables that were found, and the systems and rules to filter them by.
 *
 * @param unlisted how many tables of the chosen system and database have too low an impact to be held
 */
record TablesView(
        List<String> systems,
        List<String> rules,
        int count,
        int offset,
        int pageSize,
        boolean capped,
        int unlisted,
        List<FeedStatus> feeds,
        List<AlertViews.AlertView> advice,
        List<Row> tables) {
    private static final int PAGE_SIZE = 200;

    /** {@code ruleImpact} is the chosen rule's impact, or without one the table's. */
    record Row(@JsonUnwrapped TableStatus status, long ruleImpact, List<Finding> findings) {}

    /** A rule that fires for a table, and what keeps it quiet. */
    record Finding(String rule, @Nullable Instant silencedUntil, boolean inMaintenance) {}

    static TablesView of(
            Caches caches, AlertViews alerts, TableFilter filter, Comparator<TableStatus> order, int offset) {
        List<TableStatus> found = filter.find(caches);
        Function<Alert, AlertViews.AlertView> viewer = alerts.viewer();
        return new TablesView(
                distinct(caches.directory.databases().map(TableDirectory.Database::system)),
                Stream.of(RuleType.values())
                        .filter(RuleType::isAboutTables)
                        .map(RuleType::label)
                        .toList(),
                found.size(),
                offset,
                PAGE_SIZE,
                caches.tables.hasOverflowed(),
                filter.unlisted(caches),
                caches.feeds.all().filter(feed -> filter.isOn(feed.getSystem())).toList(),
                alerts.of(caches.advice.all().filter(alert -> filter.isOn(alert.getSystem()))),
                found.stream()
                        .sorted(order)
                        .skip(offset)
                        .limit(PAGE_SIZE)
                        .map(table -> new Row(table, filter.impact(table), findings(table, viewer)))
                        .toList());
    }

    /** In the order of the alphabet, and in one spelling each. */
    static List<String> distinct(Stream<String> names) {
        TreeSet<String> sorted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.forEach(sorted::add);
        return List.copyOf(sorted);
    }

    private static List<Finding> findings(TableStatus table, Function<Alert, AlertViews.AlertView> viewer) {
        return table.getFiring().stream()
                .map(rule -> viewer.apply(withoutWords(table, rule)))
                .map(view -> new Finding(view.alert().getRule(), view.silencedUntil(), view.inMaintenance()))
                .toList();
    }

    /** A table's alert is in Kafka, but all that a silence can match follows from its status. Every such alert is info. */
    private static Alert withoutWords(TableStatus table, String rule) {
        return Alert.newBuilder()
                .setId(Names.id(rule, Names.tableKey(table)))
                .setRule(rule)
                .setState(AlertState.FIRING)
                .setSeverity(Severity.INFO)
                .setAt(table.getSampledAt())
                .setStartedAt(table.getSampledAt())
                .setSampledAt(table.getSampledAt())
                .setSystem(table.getSystem())
                .setDatabase(table.getDatabase())
                .setTable(table.getTable())
                .setReasons(List.of())
                .setCause(Cause.UNKNOWN)
                .setSummary("")
                .setRemedy("")
                .setRunbook("")
                .build();
    }
}
