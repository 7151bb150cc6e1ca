package io.ampwatch.console.caches;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tables with the highest impact, up to a fixed number of them. Any thread may use it. */
public final class TopTablesCache {
    private static final Comparator<TableStatus> BY_IMPACT = Comparator.comparingLong(TableStatus::getImpact)
            .thenComparingLong(table -> requireNonNullElse(table.getUsedBytes(), 0L))
            .reversed()
            .thenComparing(TableStatus::getSystem)
            .thenComparing(TableStatus::getDatabase)
            .thenComparing(TableStatus::getTable);

    private final int capacity;
    private final Map<String, TableStatus> byKey = new HashMap<>();
    private final NavigableSet<TableStatus> ranked = new TreeSet<>(BY_IMPACT);
    private boolean overflowed;

    TopTablesCache(int capacity) {
        this.capacity = capacity;
    }

    synchronized void put(String key, @Nullable TableStatus table) {
        Optional.ofNullable(byKey.remove(key)).ifPresent(ranked::remove);
        if (table != null) {
            byKey.put(key, table);
            ranked.add(table);
        }
        if (ranked.size() > capacity) {
            overflowed = true;
            byKey.remove(Names.tableKey(requireNonNull(ranked.pollLast())));
        }
    }

    public synchronized @Nullable TableStatus get(String key) {
        return byKey.get(key);
    }

    public synchronized List<TableStatus> highestFirst() {
        return List.copyOf(ranked);
    }

    /** Whether some table has ever been left out for lack of room. */
    public synchronized boolean hasOverflowed() {
        return overflowed;
    }
}
