package io.ampwatch.console.api;

import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.TableDirectory;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The answer of /api/search: the first few of each kind of thing whose name has a part, on all systems. Whatever has just
 * that name comes first.
 *
 * @param spaceCounts how many spaces were found on each system
 * @param databases those that have tables
 * @param moreTables whether more tables were found than are named
 * @param feeds those of all systems, which tell whether a figure is old
 */
record SearchView(
        List<String> systems,
        List<SpaceStatus> spaces,
        Map<String, Long> spaceCounts,
        List<TableDirectory.Database> databases,
        List<TableDirectory.Table> tables,
        boolean moreTables,
        List<FeedStatus> feeds) {
    private static final int SHOWN = 6;
    private static final int DATABASES_SHOWN = 3;

    static SearchView of(Caches caches, NameFilter names) {
        List<SpaceStatus> spaces = caches.spaces
                .all()
                .filter(space -> names.matches(space.getDatabase()))
                .toList();
        List<TableDirectory.Table> tables = caches.directory.find(names.part(), names::isOf, SHOWN + 1);
        return new SearchView(
                systems(caches, names),
                first(spaces.stream(), SpaceStatus::getDatabase, names, HeatMap.FULLEST_FIRST, SHOWN),
                spaces.stream()
                        .collect(Collectors.groupingBy(
                                SpaceStatus::getSystem,
                                () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                                Collectors.counting())),
                first(
                        caches.directory.databases().filter(one -> names.matches(one.database())),
                        TableDirectory.Database::database,
                        names,
                        Comparator.comparing(TableDirectory.Database::database),
                        DATABASES_SHOWN),
                tables.stream().limit(SHOWN).toList(),
                tables.size() > SHOWN,
                caches.feeds.all().toList());
    }

    /** Those that the overview can show. */
    private static List<String> systems(Caches caches, NameFilter names) {
        TreeSet<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        caches.spaces.all().map(SpaceStatus::getSystem).forEach(all::add);
        caches.feeds.all().map(FeedStatus::getSystem).forEach(all::add);
        return first(
                all.stream().filter(system -> names.matches("", system)),
                system -> system,
                names,
                String.CASE_INSENSITIVE_ORDER,
                SHOWN);
    }

    private static <T> List<T> first(
            Stream<T> found, Function<T, String> name, NameFilter names, Comparator<T> order, int most) {
        Map<Boolean, List<T>> exact = found.collect(
                Collectors.partitioningBy(one -> Names.fold(name.apply(one)).equals(names.part())));
        return Stream.of(true, false)
                .flatMap(key -> exact.getOrDefault(key, List.of()).stream().sorted(order))
                .limit(most)
                .toList();
    }
}
