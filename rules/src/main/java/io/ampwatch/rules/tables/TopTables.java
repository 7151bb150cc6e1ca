package io.ampwatch.rules.tables;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the highest-ranking few of any number of tables. Of tables that rank alike, the first by name wins. */
public final class TopTables {
    private final Comparator<TableStatus> lowestFirst;
    private final PriorityQueue<TableStatus> kept;
    private final int limit;

    public TopTables(Comparator<TableStatus> rank, int limit) {
        lowestFirst = rank.thenComparing(Names::tableKey, Comparator.reverseOrder());
        kept = new PriorityQueue<>(lowestFirst);
        this.limit = limit;
    }

    public void add(TableStatus table) {
        kept.add(table);
        if (kept.size() > limit) {
            kept.remove();
        }
    }

    public List<TableStatus> highestFirst() {
        return kept.stream().sorted(lowestFirst.reversed()).toList();
    }
}
