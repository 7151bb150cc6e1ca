package io.ampwatch.console.caches;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The name of every table, and where in Kafka its status is. One thread writes to it, and any may read. */
public final class TableDirectory {
    record Position(int partition, long offset) {}

    /** A database that has tables, as it was first spelled. */
    public record Database(String system, String database, int tables) {}

    /** The table's own name is folded, since its spelling would double the memory. */
    public record Table(String system, String database, String table) {}

    private record Entry(String system, String database, PackedNames tables) {}

    /** From the closest to the loosest. */
    private static final List<BiFunction<Entry, String, Stream<String>>> MATCHES = List.of(
            (entry, part) ->
                    starts(entry, part).filter(name -> entry.tables().get(name).isPresent()),
            (entry, part) -> starts(entry, part).flatMap(start -> entry.tables().startingWith(start).stream()),
            (entry, part) -> entry.tables().containing(part).stream());

    private final Map<String, Entry> databases = new ConcurrentSkipListMap<>();

    void put(TableStatus table, Position at) {
        databases
                .computeIfAbsent(
                        Names.databaseKey(table.getSystem(), table.getDatabase()),
                        key -> new Entry(table.getSystem(), table.getDatabase(), new PackedNames()))
                .tables()
                .put(Names.fold(table.getTable()), at.partition() + ":" + at.offset());
    }

    void remove(String tableKey) {
        databases.computeIfPresent(tableKey.substring(0, nameStart(tableKey)), (key, entry) -> {
            entry.tables().put(tableKey.substring(key.length()), null);
            return entry.tables().size() == 0 ? null : entry;
        });
    }

    Optional<Position> position(String tableKey) {
        return Optional.ofNullable(databases.get(tableKey.substring(0, nameStart(tableKey))))
                .flatMap(entry -> entry.tables().get(tableKey.substring(nameStart(tableKey))))
                .map(text -> text.split(":", 2))
                .map(parts -> new Position(Integer.parseInt(parts[0]), Long.parseLong(parts[1])));
    }

    /** By system and name. */
    public Stream<Database> databases() {
        return databases.values().stream()
                .map(entry -> new Database(
                        entry.system(), entry.database(), entry.tables().size()));
    }

    /**
     * Finds tables by a part of their own name, which may follow the end of their database's name and a dot. Those that have
     * just that name come first, then those that begin with it. The search ends as soon as it has enough.
     */
    public List<Table> find(String text, Predicate<String> database, int most) {
        String part = Names.fold(text);
        if (part.isEmpty() || part.chars().anyMatch(Character::isISOControl)) {
            return List.of();
        }
        List<Entry> searched = databases.values().stream()
                .filter(entry -> database.test(entry.database()))
                .toList();
        Set<Table> found = new LinkedHashSet<>();
        for (BiFunction<Entry, String, Stream<String>> match : MATCHES) {
            for (Entry entry : searched) {
                match.apply(entry, part)
                        .sorted()
                        .limit(most)
                        .forEach(name -> found.add(new Table(entry.system(), entry.database(), name)));
                if (found.size() >= most) {
                    return found.stream().limit(most).toList();
                }
            }
        }
        return List.copyOf(found);
    }

    /** What a table's name may begin with: the part itself, and what follows each dot that may end the database's name. */
    private static Stream<String> starts(Entry entry, String part) {
        return Stream.concat(
                Stream.of(part),
                IntStream.range(0, part.length())
                        .filter(at -> part.charAt(at) == '.'
                                && Names.fold(entry.database()).endsWith(part.substring(0, at)))
                        .mapToObj(dot -> part.substring(dot + 1)));
    }

    private static int nameStart(String tableKey) {
        return tableKey.lastIndexOf('\t') + 1;
    }
}
