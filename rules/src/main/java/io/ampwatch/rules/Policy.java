package io.ampwatch.rules;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that the rules take from the configuration. */
public final class Policy {
    private static final String DBC = "DBC";

    private record Entry(Pattern system, Pattern database, ThresholdSettings settings) {}

    private final ToIntFunction<String> softLimitPercent;
    private final List<Entry> entries;
    private final Alerts alerts;

    /** Of the entries that match a subject, later ones win. */
    public Policy(ToIntFunction<String> softLimitPercent, List<ThresholdSettings> thresholds, String runbookUrl) {
        this.softLimitPercent = softLimitPercent;
        entries = thresholds.stream()
                .map(settings -> new Entry(glob(settings.system()), glob(settings.database()), settings))
                .toList();
        alerts = new Alerts(runbookUrl);
    }

    static boolean isDbcPerm(String database, SpaceKind kind) {
        return kind == SpaceKind.PERM && database.equalsIgnoreCase(DBC);
    }

    int softLimitPercent(String system) {
        return softLimitPercent.applyAsInt(system);
    }

    Alerts alerts() {
        return alerts;
    }

    Thresholds of(String system) {
        Thresholds thresholds = Thresholds.DEFAULTS;
        for (Entry entry : entries) {
            if (matches(entry.system(), system)
                    && entry.settings().database() == null
                    && entry.settings().kind() == null) {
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
            if (named && matches(entry.system(), system) && (settings.kind() == null || settings.kind() == kind)) {
                thresholds = thresholds.with(settings);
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
