package io.ampwatch.streams.audit;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.alerts.Discrepancy;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.capacity.CapacityWarnings;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.stores.StoredState;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The alerts that fire and belong on the alerts topic, by id, as one side has them: that topic or the stores. */
public final class OpenAlerts {
    private record Entry(Subject subject, String rule, OpenAlert open) {}

    private final Map<String, Entry> byId = new HashMap<>();

    /** Takes what the space application holds. */
    public void putSpaces(StoredState stores) {
        stores.forEach(StoreSpec.SPACES, space -> put(Subject.of(space.getStatus()), space.getStanding()));
        stores.forEach(
                StoreSpec.SYSTEMS, system -> put(Subject.of(system.getSystem(), Instant.EPOCH), system.getStanding()));
    }

    /** Takes what the tables application holds. */
    public void putTables(StoredState stores) {
        stores.forEach(
                StoreSpec.TABLE_SYSTEMS,
                system -> put(Subject.tablesOf(system.getSystem(), Instant.EPOCH), system.getStanding()));
    }

    /** Takes what the history application holds. */
    public void putHistory(StoredState stores) {
        stores.forEach(
                StoreSpec.CAPACITY,
                state -> put(CapacityWarnings.subject(state.getSeries(), Instant.EPOCH), state.getStanding()));
    }

    private void put(Subject subject, Standing standing) {
        standing.getAlerts().forEach((rule, open) -> {
            if (open.getSeverity() != Severity.INFO || !subject.ofTables()) {
                byId.put(Names.id(rule, subject.key()), new Entry(subject, rule, open));
            }
        });
    }

    /** Takes a record of the topic. One whose id is not that of a space or a system is not the applications' to judge. */
    public void put(Alert alert) {
        byId.remove(alert.getId());
        if (alert.getState() == AlertState.FIRING) {
            subjectsOf(alert)
                    .filter(subject -> Names.id(alert.getRule(), subject.key()).equals(alert.getId()))
                    .forEach(subject ->
                            byId.put(alert.getId(), new Entry(subject, alert.getRule(), Discrepancy.open(alert))));
        }
    }

    Set<String> ids() {
        return Set.copyOf(byId.keySet());
    }

    /** Where these stored alerts differ from the published ones, among the ids that pass the test. */
    public List<Discrepancy> compareWith(OpenAlerts published, Predicate<String> ids) {
        return Stream.concat(byId.keySet().stream(), published.byId.keySet().stream())
                .distinct()
                .filter(ids)
                .filter(id -> !Objects.equals(open(id), published.open(id)))
                .map(id -> {
                    Entry either = requireNonNull(published.byId.getOrDefault(id, byId.get(id)));
                    return new Discrepancy(either.subject(), either.rule(), open(id), published.open(id));
                })
                .toList();
    }

    private @Nullable OpenAlert open(String id) {
        Entry entry = byId.get(id);
        return entry == null ? null : entry.open();
    }

    private static Stream<Subject> subjectsOf(Alert alert) {
        if (alert.getDatabase() == null) {
            return Stream.of(
                    Subject.of(alert.getSystem(), alert.getSampledAt()),
                    Subject.tablesOf(alert.getSystem(), alert.getSampledAt()));
        }
        return Stream.ofNullable(alert.getKind())
                .map(kind -> new Subject(
                        alert.getSystem(), alert.getDatabase(), kind, null, alert.getSampledAt(), true, false));
    }
}
