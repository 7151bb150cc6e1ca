package io.ampwatch.rules.tables;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the highest-ranking few of any number of tables. Of tables that rank alike, the first by name wins. */
public final class TopTables {
    /** A key takes long to make, and many tables may rank alike, so each is made once. */
    private record Keyed(TableStatus table, String key) {}

    private final Comparator<TableStatus> rank;
    private final Comparator<Keyed> lowestFirst;
    private final PriorityQueue<Keyed> kept;
    private final int limit;

    public TopTables(Comparator<TableStatus> rank, int limit) {
        this.rank = rank;
        lowestFirst = Comparator.comparing(Keyed::table, rank).thenComparing(Keyed::key, Comparator.reverseOrder());
        kept = new PriorityQueue<>(lowestFirst);
        this.limit = limit;
    }

    public void add(TableStatus table) {
        Keyed lowest = kept.peek();
        if (lowest != null && kept.size() == limit && rank.compare(table, lowest.table()) < 0) {
            return;
        }
        kept.add(new Keyed(table, Names.tableKey(table)));
        if (kept.size() > limit) {
            kept.remove();
        }
    }

    public List<TableStatus> highestFirst() {
        return kept.stream().sorted(lowestFirst.reversed()).map(Keyed::table).toList();
    }
}
