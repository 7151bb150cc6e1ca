package io.ampwatch.cli.report;

import io.ampwatch.rules.capacity.UnreadTable;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.rules.history.Timelines;
import io.ampwatch.rules.tables.UnreadTables;
import io.ampwatch.schemas.avro.CapacityState;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one system: after the last row of its files, or now in the running service. A store of the service is
 * read from Kafka when it is first used, so a report pays only for what it looks at.
 */
public record Snapshot(
        String system,
        SpaceStores spaceStores,
        TableStores tableStores,
        Timelines days,
        Store<CapacityState> capacityStates) {

    /** In the order of their names. Only a few are decoded at a time. */
    public Stream<SpaceState> spaceStates() {
        return spaceStores.spaces().stream(Names.systemKey(system), space -> Names.spaceKey(space.getStatus()));
    }

    public boolean hasSpaces() {
        return !spaceStores.spaces().first(Names.systemKey(system), 1).isEmpty();
    }

    /** Null if no space is known. */
    public @Nullable SystemState systemState() {
        return spaceStores.systems().get(Names.fold(system));
    }

    /** Empty if no table is known. */
    public Optional<SystemTables> systemTables() {
        return Optional.ofNullable(tableStores.systems().get(Names.fold(system)))
                .filter(known -> known.getTables() > 0);
    }

    /** In the order of their names. Only a few are decoded at a time, so that a million fit in the heap. */
    public Stream<TableState> tableStates() {
        return tableStores.tables().stream(Names.systemKey(system), table -> Names.tableKey(table.getStatus()));
    }

    /** The large tables that nobody has used for long, the largest first. */
    public List<UnreadTable> unreadTables() {
        return systemTables()
                .map(known -> UnreadTables.of(tableStates(), known.getSeenAt()))
                .orElse(List.of());
    }
}
