package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.alerts.AlertLifeCycle;
import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.Forgetting;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Removes tables with all that is known of them, and resolves their alerts: those that are gone, and on request. */
record TableRemoval(TableStores stores, AlertLifeCycle alerts, TableOutput out, SystemTables system) {
    /** Tables forgotten for one event, so that the work always fits a transaction. */
    private static final int SLICE = 2000;

    /** Queues the request for {@link #slice}. Of a whole system, what is not about one table is forgotten at once. */
    void forget(Forget order, Instant now) {
        Receipt receipt = Receipt.newBuilder().setRequest(order.getRequest()).build();
        if (order.getDatabase() == null) {
            List<Alert> resolved =
                    alerts.end(Subject.tablesOf(system.getSystem(), now), system.getStanding(), Ending.FORGOTTEN);
            resolved.forEach(out::alert);
            List<FeedStatus> ended = new TableFeeds(system).forgetAll(now);
            ended.forEach(out::feed);
            receipt.setResolved(resolved.size());
            receipt.setEndedFeeds(ended.size());
            system.setMaps(List.of());
        }
        system.setForgetting(Stream.concat(
                        system.getForgetting().stream(), Stream.of(new Forgetting(order, firstKey(order), receipt)))
                .toList());
    }

    /** Does one slice of the oldest request. */
    void slice(Instant now) {
        Forgetting work = system.getForgetting().get(0);
        List<TableState> slice = work.getOrder().getTable() == null
                ? stores.tables().range(firstKey(work.getOrder()), work.getFrom(), SLICE + 1)
                : Stream.ofNullable(stores.tables().get(work.getFrom())).toList();
        slice.stream().limit(SLICE).forEach(table -> forget(table, work.getReceipt(), now));
        if (slice.size() > SLICE) {
            work.setFrom(Names.tableKey(slice.get(SLICE).getStatus()));
        } else {
            system.setForgetting(system.getForgetting().stream().skip(1).toList());
            system.setReviewAt(work.getReceipt().getForgotten() > 0 ? now : system.getReviewAt());
            out.receipt(work.getReceipt());
        }
    }

    /** Gives the number of alerts that this resolved. The caller saves the database. */
    int remove(TableState table, DatabaseTables database, Ending ending, Instant at) {
        TableTally.NONE.replace(TableTally.of(table), system, database, stores.index());
        List<Alert> resolved = alerts.end(Subject.of(table.getStatus()).at(at), table.getStanding(), ending);
        resolved.forEach(out::alert);
        stores.tables().delete(Names.tableKey(table.getStatus()));
        database.setTables(database.getTables() - 1);
        system.setTables(system.getTables() - 1);
        out.gone(table.getStatus());
        return resolved.size();
    }

    /** The next review renews the database's culprits, unless it has no table left to review. */
    private void forget(TableState table, Receipt receipt, Instant now) {
        DatabaseTables database = requireNonNull(stores.databases()
                .get(Names.databaseKey(system.getSystem(), table.getStatus().getDatabase())));
        receipt.setResolved(receipt.getResolved() + remove(table, database, Ending.FORGOTTEN, now));
        receipt.setForgotten(receipt.getForgotten() + 1);
        database.setChanged(true);
        if (database.getTables() == 0 && database.getSizedAt() != null) {
            out.culprits(system.getSystem(), new Culprits(database.getDatabase(), database.getSizedAt(), List.of()));
        }
        stores.save(database);
    }

    /** The key of the one table that is meant, or how the keys of all that are meant begin. */
    private String firstKey(Forget order) {
        String database = order.getDatabase();
        return database == null
                ? Names.systemKey(system.getSystem())
                : Names.tableKey(system.getSystem(), database, requireNonNullElse(order.getTable(), ""));
    }
}
