package io.ampwatch.collector.teradata.feeds;

import static java.util.Objects.requireNonNull;

import io.ampwatch.collector.Events;
import io.ampwatch.collector.RowGrouper;
import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableRoundEnd;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;

/** Reads each table's statistics. A table that is missing from a whole round has none. */
record StatisticsFeed(String system, Events out) implements Feed {

    @Override
    public Ending read(Instant at, TeradataSession session) throws SQLException {
        RowGrouper<TableReading> tables = new RowGrouper<>(table -> out.table(new TableEvent(system, table)));
        session.read(Query.STATISTICS, row -> {
            TableReading first = TablesFeed.reading(row, at);
            first.setStatistics(new ArrayList<>());
            requireNonNull(tables.of(TablesFeed.key(first), () -> first).getStatistics())
                    .add(new Statistic(
                            row.count("StatsId") == 0 ? null : row.text("ColumnName"),
                            requireNonNull(row.time("LastCollected", at)),
                            row.count("RowCount"),
                            !row.text("ValidStats").equals("F"),
                            row.number("SampleSizePct").doubleValue()));
        });
        int count = tables.end();
        if (count == 0) {
            throw new SQLException("StatsV shows no statistics to this user");
        }
        return seconds -> out.table(
                new TableEvent(system, new TableRoundEnd(TableFeed.STATISTICS, at, count, false, seconds, false)));
    }

    @Override
    public void turnOff(Instant at) {
        out.table(new TableEvent(system, new TableRoundEnd(TableFeed.STATISTICS, at, 0, true, 0, false)));
    }
}
