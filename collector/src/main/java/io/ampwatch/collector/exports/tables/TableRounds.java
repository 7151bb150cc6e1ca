package io.ampwatch.collector.exports.tables;

import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.contract.TableContract;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands sorted rows over as one reading for each table and time, with the end of each round. */
public final class TableRounds {
    private record FirstOnMap(TableRow row, int amps) {}

    private final String system;
    private final ConflictCauses conflicts;
    private final Iterator<TableRow> sorted;
    private final Runnable afterEach;
    private final Events out;
    private final Map<String, FirstOnMap> maps = new HashMap<>();
    private @Nullable TableRow next;

    public TableRounds(
            String system, ConflictCauses conflicts, Iterator<TableRow> sorted, Runnable afterEach, Events out) {
        this.system = system;
        this.conflicts = conflicts;
        this.sorted = sorted;
        this.afterEach = afterEach;
        this.out = out;
        next = sorted.hasNext() ? sorted.next() : null;
    }

    public void handOverBefore(Instant time) {
        while (next != null && next.reading().getSampledAt().isBefore(time)) {
            round(next.reading().getSampledAt());
        }
    }

    private void round(Instant at) {
        int tables = 0;
        int sizes = 0;
        int statistics = 0;
        maps.clear();
        while (next != null && next.reading().getSampledAt().equals(at)) {
            TableMerger table = table(next);
            if (++tables > TableContract.MAX_TABLES) {
                throw table.first().place().refusal("there are over " + TableContract.MAX_TABLES + " tables");
            }
            TableReading reading = table.reading();
            if (reading.getSize() != null) {
                checkCoversMap(table.first(), reading.getSize());
            }
            sizes += reading.getSize() == null && reading.getTotalBytes() == null ? 0 : 1;
            statistics += reading.getStatistics() == null ? 0 : 1;
            out.table(new TableEvent(system, reading));
        }
        end(TableFeed.STATISTICS, at, statistics);
        end(TableFeed.SIZES, at, sizes);
    }

    private TableMerger table(TableRow first) {
        TableMerger table = new TableMerger(first, conflicts);
        while (true) {
            afterEach.run();
            next = sorted.hasNext() ? sorted.next() : null;
            if (next == null || TableRow.BY_TABLE.compare(first, next) != 0) {
                return table;
            }
            table.add(next);
        }
    }

    private void end(TableFeed feed, Instant at, int tables) {
        if (tables > 0) {
            out.table(new TableEvent(system, new TableRoundEnd(feed, at, tables, false, 0, false)));
        }
    }

    /** A table has a row on every AMP of its map. Without the empty ones, the most skewed table would look even. */
    private void checkCoversMap(TableRow row, TableSize size) {
        String map = size.getMapName();
        FirstOnMap other = map == null ? null : maps.putIfAbsent(Names.fold(map), new FirstOnMap(row, size.getAmps()));
        if (other != null && other.amps() != size.getAmps()) {
            throw row.place()
                    .refusal(row.name() + " is on " + size.getAmps() + " AMPs of its map, but "
                            + other.row().name() + " is on " + other.amps() + " at "
                            + other.row().place() + "; export all rows of each table");
        }
    }
}
