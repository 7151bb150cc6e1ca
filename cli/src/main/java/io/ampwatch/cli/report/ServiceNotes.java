package io.ampwatch.cli.report;

import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.feeds.Instants;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.tables.TableEvaluator;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a reader must know about figures that come from the service: their age, and whatever casts doubt on them. */
public final class ServiceNotes {
    private record Spaces(@Nullable Instant latest, long withoutPeaks) {
        Spaces and(Spaces more) {
            return new Spaces(Instants.later(latest, more.latest), withoutPeaks + more.withoutPeaks);
        }
    }

    private ServiceNotes() {}

    /** One line each. The policy is that of the command's configuration. */
    public static List<String> of(Snapshot snapshot, Policy policy, Instant now) {
        List<String> notes = new ArrayList<>();
        Optional<SystemTables> tables = snapshot.systemTables();
        List<String> ages = new ArrayList<>();
        Spaces spaces = snapshot.spaceStates()
                .map(space -> new Spaces(space.getStatus().getSampledAt(), space.getAllPeaks() == null ? 1 : 0))
                .reduce(new Spaces(null, 0), Spaces::and);
        Optional.ofNullable(spaces.latest()).ifPresent(latest -> ages.add("spaces as of " + age(latest, now)));
        tables.ifPresent(known -> ages.add("tables as of " + age(known.getSeenAt(), now)));
        notes.add("asked the service about " + snapshot.system()
                + (ages.isEmpty() ? "" : ": " + String.join(", ", ages)) + ".");
        feedAlerts(snapshot, policy, now).forEach(alert -> notes.add(alert.getSeverity() + " " + alert.getSummary()));
        if (Stream.concat(
                        Stream.ofNullable(snapshot.systemState()).map(SystemState::getJudgedBy),
                        tables.stream().map(SystemTables::getJudgedBy))
                .anyMatch(settings -> !settings.equals(policy.fingerprint(snapshot.system())))) {
            notes.add(
                    "the service has other thresholds or DBS Control settings than this report. For its own verdicts, give its --config.");
        }
        if (spaces.withoutPeaks() > 0) {
            notes.add("what-if and plan lack the peaks of " + Units.count(spaces.withoutPeaks(), "space")
                    + " until the first sample after the upgrade.");
        }
        return notes;
    }

    /** The alerts that say that the figures are old or incomplete. */
    public static Stream<Alert> feedAlerts(Snapshot snapshot, Policy policy, Instant now) {
        return Stream.concat(
                        new SpaceEvaluator(snapshot.spaceStores(), policy, alert -> {})
                                .firing(Subject.of(snapshot.system(), now)).stream(),
                        new TableEvaluator(snapshot.tableStores(), policy, alert -> {})
                                .firing(Subject.tablesOf(snapshot.system(), now)).stream())
                .filter(alert -> !alert.getRule().equals(RuleType.SYSTEM_SPACE.label()));
    }

    private static String age(Instant time, Instant now) {
        return Units.time(time) + " (" + Units.duration(Duration.between(time, now)) + " ago)";
    }
}
