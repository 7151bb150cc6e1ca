package io.ampwatch.schemas.alerts;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.names.NamePattern;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.schemas.refusals.BadSetting;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@link Matchers}, ready to be held against alerts. An alert without a database, table or kind matches no list of them. */
public final class AlertMatcher implements Predicate<Alert> {

    private static final int MOST_PATTERNS = 100;
    private static final int MOST_STARS = 4;

    private final Matchers matchers;
    private final Predicate<@Nullable String> systems;
    private final Predicate<@Nullable String> databases;
    private final Predicate<@Nullable String> tables;
    private final Predicate<@Nullable String> rules;

    public AlertMatcher(Matchers matchers) {
        this.matchers = matchers;
        systems = named(matchers.getSystems());
        databases = named(matchers.getDatabases());
        tables = named(matchers.getTables());
        rules = named(matchers.getRules());
    }

    /** Null stands for an empty list. Throws a {@link BadSetting} for a rule that does not exist, which would match nothing. */
    public static Matchers of(
            @Nullable List<String> systems,
            @Nullable List<String> databases,
            @Nullable List<String> tables,
            @Nullable List<String> rules,
            @Nullable List<SpaceKind> kinds,
            @Nullable List<Severity> severities) {
        Matchers matchers = new Matchers(
                patterns("system", systems),
                patterns("database", databases),
                patterns("table", tables),
                patterns("rule", rules),
                requireNonNullElse(kinds, List.of()),
                requireNonNullElse(severities, List.of()));
        if (!matchers.getRules().stream()
                .allMatch(rule -> RuleType.labels().stream().anyMatch(NamePattern.of(rule)::matches))) {
            throw new BadSetting("rule", "must be one of: " + String.join(", ", RuleType.labels()));
        }
        return matchers;
    }

    /** As they would be typed. */
    public static String words(Matchers matchers) {
        String words = Stream.of(
                        Map.entry("system", matchers.getSystems()),
                        Map.entry("database", matchers.getDatabases()),
                        Map.entry("table", matchers.getTables()),
                        Map.entry("rule", matchers.getRules()),
                        Map.entry(
                                "kind",
                                matchers.getKinds().stream().map(Names::label).toList()),
                        Map.entry(
                                "severity",
                                matchers.getSeverities().stream()
                                        .map(Names::label)
                                        .toList()))
                .flatMap(list -> list.getValue().stream().map(value -> list.getKey() + "=" + value))
                .collect(Collectors.joining(" "));
        return words.isEmpty() ? "all alerts" : words;
    }

    @Override
    public boolean test(Alert alert) {
        return (matchers.getSeverities().isEmpty() || matchers.getSeverities().contains(alert.getSeverity()))
                && covers(alert.getSystem(), alert.getDatabase(), alert.getKind(), alert.getTable())
                && rules.test(alert.getRule());
    }

    /** Whether it matches a system, space or table, whatever the rule and the severity. */
    public boolean covers(String system, @Nullable String database, @Nullable SpaceKind kind, @Nullable String table) {
        return (matchers.getKinds().isEmpty()
                        || (kind != null && matchers.getKinds().contains(kind)))
                && tables.test(table)
                && databases.test(database)
                && systems.test(system);
    }

    /** Each star multiplies the time that a match can take. */
    private static List<String> patterns(String key, @Nullable List<String> given) {
        List<String> patterns = requireNonNullElse(given, List.of());
        if (patterns.size() > MOST_PATTERNS
                || !patterns.stream()
                        .allMatch(text -> text.matches("[^\\p{Cc}]{1,256}") && NamePattern.stars(text) <= MOST_STARS)) {
            throw new BadSetting(
                    key,
                    "must be up to " + MOST_PATTERNS + " names, each on one line and with up to " + MOST_STARS
                            + " stars");
        }
        return patterns;
    }

    private static Predicate<@Nullable String> named(List<String> patterns) {
        NamePattern pattern = NamePattern.anyOf(patterns);
        return name -> patterns.isEmpty() || (name != null && pattern.matches(name));
    }
}
