package io.ampwatch.collector.teradata.feeds;

import static java.util.Objects.requireNonNull;

import io.ampwatch.collector.Events;
import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.avro.AmpSample;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.text.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** Reads the optimizer's row estimates, which costs a statement for each table. The largest tables take turns. */
final class EstimatesFeed implements Feed {
    /** At the default interval, each of the largest tables has its turn once a day. */
    private static final int ROUNDS_PER_TURN = 24;

    /** If a table's AMPs differ by no more than this share, an estimate is as good as a count. */
    private static final double EVEN = 0.03;

    /** Teradata's errors for a table that has no statistics to estimate from, or has been dropped. */
    private static final Set<Integer> NOTHING_THERE = Set.of(3624, 3807);

    private static final Comparator<TableReading> BY_SIZE =
            Comparator.comparingLong(table -> requireNonNull(table.getSize()).getUsedBytes());

    private final Source source;
    private final Events out;
    private final PriorityQueue<TableReading> largest = new PriorityQueue<>(BY_SIZE);
    private int turn;

    EstimatesFeed(Source source, Events out) {
        this.source = source;
        this.out = out;
    }

    void forgetTables() {
        largest.clear();
    }

    void offer(TableReading sized) {
        largest.add(sized);
        if (largest.size() > ROUNDS_PER_TURN * source.settings().estimatedTables()) {
            largest.remove();
        }
    }

    /** Rights differ from table to table, so the round fails only if it got nothing else. */
    @Override
    public Ending read(Instant at, TeradataSession session) throws SQLException {
        List<TableReading> tables = largest.stream().sorted(BY_SIZE.reversed()).toList();
        long rowsBefore = session.rowsRead();
        SQLException failure = null;
        for (int i = Math.min(tables.size(), source.settings().estimatedTables()); i > 0; i--) {
            turn %= tables.size();
            try {
                estimate(tables.get(turn++), at, session);
            } catch (SQLException e) {
                failure = NOTHING_THERE.contains(e.getErrorCode()) ? failure : e;
                // This throws if no session is to be had, and ends the round.
                session.connect();
            }
        }
        if (failure != null && session.rowsRead() == rowsBefore) {
            throw failure;
        }
        return Ending.NONE;
    }

    private void estimate(TableReading table, Instant at, TeradataSession session) throws SQLException {
        TableSize size = requireNonNull(table.getSize());
        boolean even = size.getHottestAmpBytes() - size.getSmallestAmpBytes() <= EVEN * size.getHottestAmpBytes();
        String name = Sql.name(table.getDatabase()) + "." + Sql.name(table.getTable());
        session.run(Query.ESTIMATE.statement(null).replace("<table>", name), row -> {
            String digits = row.text("Unique Values").replaceAll("\\D", "");
            if (row.text("Column Names").equals("*") && digits.matches("\\d{1,15}")) {
                long rows = Long.parseLong(digits);

                TableReading reading = TablesFeed.reading(table.getDatabase(), table.getTable(), at);
                reading.setSample(new AmpSample(source.samplesAllAmps() ? size.getAmps() : 1, rows));
                reading.setRows(even ? rows : null);
                out.table(new TableEvent(source.system(), reading));
            }
        });
    }
}
