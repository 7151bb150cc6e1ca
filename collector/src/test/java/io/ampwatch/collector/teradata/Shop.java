package io.ampwatch.collector.teradata;

import io.ampwatch.collector.simulator.Job;
import io.ampwatch.collector.simulator.RowBatch;
import io.ampwatch.collector.simulator.Space;
import io.ampwatch.collector.simulator.Table;
import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.schemas.avro.SpaceKind;
import java.time.Duration;
import java.time.Instant;

/** A small simulated warehouse on four AMPs, with a skewed load that the test steps. */
public final class Shop {
    public static final long GB = 1_000_000_000;

    public final Warehouse warehouse = new Warehouse("prod", 4, 0, 5);
    public final Space stage = warehouse.create("Stage é'x", SpaceKind.PERM, 40 * GB, 20);
    public final Table incoming = warehouse.table(stage, "INCOMING", "CUSTOMER");
    public final Job load = warehouse.job(Job.Type.LOAD_UTILITY, incoming, new RowBatch(1000, 800_000, 0.5), 99);
    public final Table ledger =
            warehouse.table(warehouse.create("FINANCE", SpaceKind.PERM, 400 * GB, 0), "LEDGER", "ID");
    public final Job postings = warehouse.job(Job.Type.SQL, ledger, new RowBatch(100_000, 10_000, 0), 99);
    public final Job query = warehouse.job(
            Job.Type.SQL, warehouse.create("ETL", SpaceKind.SPOOL, 4 * GB, 0), new RowBatch(95, 10_000_000, 1), 1);

    public Shop(Instant start) {
        warehouse.create("DBC", SpaceKind.PERM, 400 * GB, 0);
        warehouse.create("VIEWS", SpaceKind.PERM, 0, 0);
        postings.step();
        ledger.collect(start.minus(Duration.ofDays(1)));
    }

    public void showIn(SimulatedTeradata teradata, Instant at) {
        teradata.show(warehouse, at);
        teradata.show(warehouse, at, incoming, ledger);
    }
}
