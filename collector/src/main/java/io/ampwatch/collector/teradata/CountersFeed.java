package io.ampwatch.collector.teradata;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.Uncounted;
import java.sql.SQLException;
import java.time.Instant;

/** Each table's change counters, or that it has none. */
record CountersFeed(String system, Events out) implements Feed {
    @Override
    public String name() {
        return "counters";
    }

    @Override
    public Ending read(Instant at, Link link) throws SQLException {
        link.read(Query.COUNTERS, row -> {
            TableReading table = TablesFeed.reading(row, at);
            if (row.text("SysInsertCnt").isEmpty()) {
                table.setCounters(new Uncounted());
            } else {
                table.setCounters(new ChangeCounters(
                        row.count("SysInsertCnt"),
                        row.count("SysDeleteCnt"),
                        row.count("SysUpdateCnt"),
                        row.time("CountedSince", at)));
                table.setAccesses(row.count("UserAccessCnt"));
            }
            out.table(new TableEvent(system, table));
        });
        return Ending.NONE;
    }
}
