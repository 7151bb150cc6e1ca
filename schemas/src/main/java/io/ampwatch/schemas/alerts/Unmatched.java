package io.ampwatch.schemas.alerts;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the silences or thresholds that match nothing known, as after a typing error. It is shown each known subject in turn. */
public final class Unmatched<T> {
    private record Candidate<T>(T entry, AlertMatcher matcher) {}

    private final List<Candidate<T>> left = new ArrayList<>();

    public Unmatched(List<T> entries, Function<T, Matchers> matchers) {
        entries.forEach(entry -> left.add(new Candidate<>(entry, new AlertMatcher(matchers.apply(entry)))));
    }

    public void see(SpaceStatus space) {
        see(space.getSystem(), space.getDatabase(), space.getKind(), null);
    }

    public void see(TableStatus table) {
        see(table.getSystem(), table.getDatabase(), null, table.getTable());
    }

    /** An alert may be all that is known of a system that has never reported, or of an input topic. */
    public void see(Alert alert) {
        see(alert.getSystem(), alert.getDatabase(), alert.getKind(), alert.getTable());
    }

    /** Without a database, just the system is known. */
    public void seeDatabase(String system, @Nullable String database) {
        see(system, database, null, null);
    }

    public boolean isEmpty() {
        return left.isEmpty();
    }

    /** Those that nothing has matched so far, in their first order. */
    public List<T> entries() {
        return left.stream().map(Candidate::entry).toList();
    }

    private void see(String system, @Nullable String database, @Nullable SpaceKind kind, @Nullable String table) {
        left.removeIf(candidate -> candidate.matcher().covers(system, database, kind, table));
    }
}
