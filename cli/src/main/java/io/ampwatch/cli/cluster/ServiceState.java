package io.ampwatch.cli.cluster;

import io.ampwatch.cli.report.Snapshot;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.rules.history.Resolution;
import io.ampwatch.rules.history.Timelines;
import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.InputNames;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.streams.stores.StoreSpec;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** The systems that the running service knows, and what it knows of each. */
public final class ServiceState {
    private static final String SPACE = "space";
    private static final String TABLES = "tables";
    private static final String HISTORY = "history";

    private final Changelogs changelogs;
    private final Store<SystemState> spaceSystems;
    private final Store<SystemTables> tableSystems;

    public ServiceState(Changelogs changelogs) {
        this.changelogs = changelogs;
        spaceSystems = changelogs.load(SPACE, StoreSpec.SYSTEMS, key -> true);
        tableSystems = changelogs.load(TABLES, StoreSpec.TABLE_SYSTEMS, key -> true);
    }

    /** Of the named system, or without a name of the only one. */
    public Snapshot snapshot(@Nullable String name) {
        String system = choose(name);
        return new Snapshot(
                system,
                new SpaceStores(
                        lazy(SPACE, StoreSpec.SPACES, system),
                        spaceSystems,
                        lazy(SPACE, StoreSpec.ROUNDS, system),
                        lazy(SPACE, StoreSpec.CULPRITS, system),
                        lazy(SPACE, StoreSpec.SESSIONS, system),
                        lazy(SPACE, StoreSpec.SUMS, system),
                        lazy(SPACE, StoreSpec.EXTREMES, system)),
                new TableStores(
                        lazy(TABLES, StoreSpec.TABLES, system),
                        lazy(TABLES, StoreSpec.TABLE_DATABASES, system),
                        tableSystems,
                        lazy(TABLES, StoreSpec.TABLE_INDEX, system)),
                new Timelines(lazy(HISTORY, StoreSpec.DAYS, system), Resolution.DAYS),
                lazy(HISTORY, StoreSpec.CAPACITY, system));
    }

    /** The name as the service spells it. Refuses one that it does not know. */
    public String choose(@Nullable String name) {
        Map<String, String> known = new TreeMap<>();
        Stream.concat(
                        spaceSystems.first("", Integer.MAX_VALUE).stream().map(SystemState::getSystem),
                        tableSystems.first("", Integer.MAX_VALUE).stream().map(SystemTables::getSystem))
                .filter(system -> !InputNames.isInput(system))
                .forEach(system -> known.putIfAbsent(Names.fold(system), system));
        if (name == null ? known.isEmpty() : !known.containsKey(Names.fold(name))) {
            addSystemsOfHistory(known);
        }
        if (known.isEmpty()) {
            throw new BadUsage(
                    "the service knows no system yet: wait for its first round, import some files, or name a FILE");
        }
        if (name == null && known.size() == 1) {
            return known.values().iterator().next();
        }
        String chosen = name == null ? null : known.get(Names.fold(name));
        if (chosen == null) {
            throw new BadSetting(
                    "system",
                    (name == null ? "is missing. It must be" : Quoted.of(name) + " is not")
                            + " one of the systems that the service knows: " + String.join(", ", known.values()));
        }
        return chosen;
    }

    /** A system of which only totals were imported has a history and no state. One block is enough to tell its name. */
    private void addSystemsOfHistory(Map<String, String> known) {
        AvroSerde<HistoryBlock> blocks = AvroSerde.of(HistoryBlock.class);
        changelogs.read(HISTORY, StoreSpec.DAYS, record -> {
            if (record.value() != null) {
                known.computeIfAbsent(
                        record.key().substring(0, record.key().indexOf('/')),
                        key -> blocks.decode(record.value()).getSeries().getSystem());
            }
        });
    }

    private <V extends SpecificRecord> Store<V> lazy(String application, StoreSpec<V> spec, String system) {
        String own = Names.fold(system);
        String prefix = Names.systemKey(system);
        return new LazyStore<>(
                () -> changelogs.load(application, spec, key -> key.startsWith(prefix) || key.equals(own)));
    }
}
