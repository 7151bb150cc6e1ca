package io.ampwatch.collector.simulator;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.TableEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/**
 * The demo's script, which repeats: a skewed load nearly fills one AMP and is saved, while another database stays
 * within its SKEW.
 */
public final class DemoStory {
    public static final String SYSTEM = "simulated";
    public static final Duration INTERVAL = Duration.ofMinutes(1);

    private static final int AMPS = 16;
    private static final long LIMIT_BYTES = 64_000_000_000L;
    private static final int MENDING_SKEW = 200;
    private static final int MENDED_AT_MINUTE = 56;
    private static final int GROWN_AT_MINUTE = 5;
    private static final int RECOLLECTED_AT_MINUTE = 150;
    private static final Duration TABLE_INTERVAL = Duration.ofMinutes(10);
    private static final int MINUTES_PER_CYCLE = 180;

    private final Warehouse warehouse = new Warehouse(SYSTEM, AMPS, 0, 1);
    private final Space orders = warehouse.create("STAGE_ORDERS", SpaceKind.PERM, LIMIT_BYTES, 0);
    private final Table incoming = warehouse.table(orders, "ORDERS_IN", "CUSTOMER_ID");
    private final Job load = warehouse.job(Job.Type.LOAD_UTILITY, incoming, new RowBatch(1500, 160_000, 0.2), 72);
    private final Table customers;
    private final Job growth;
    private final Consumer<String> narrator;
    private int rounds;

    public DemoStory(Consumer<String> narrator) {
        this.narrator = narrator;
        Space logs = warehouse.create("WEB_LOGS", SpaceKind.PERM, LIMIT_BYTES, 50);
        fill(warehouse.table(logs, "CLICKS", "SESSION_ID"), new RowBatch(48_000, 1_000_000, 0.043));
        Space dbc = warehouse.create("DBC", SpaceKind.PERM, 10 * LIMIT_BYTES, 0);
        warehouse.job(Job.Type.SQL, dbc, new RowBatch(48_000, 1_000_000, 0), 1).step();
        customers = warehouse.table(warehouse.create("SALES", SpaceKind.PERM, 10 * LIMIT_BYTES, 0), "CUSTOMERS", "ID");
        fill(customers, new RowBatch(100_000, 50_000, 0));
        growth = warehouse.job(Job.Type.SQL, customers, new RowBatch(30_000, 50_000, 0), 1);
        Space finance = warehouse.create("FINANCE", SpaceKind.PERM, 10 * LIMIT_BYTES, 0);
        fill(warehouse.table(finance, "LEDGER", "ENTRY_ID"), new RowBatch(200_000, 2_300_000, 0));
        warehouse.addRoutineSpaces(20);
    }

    /** The rows of DBC.DiskSpaceV that a round stands for. */
    long rows() {
        return (long) warehouse.spaces() * AMPS;
    }

    /** Plays the next minute. */
    public void round(Instant at, Events out) {
        int minute = rounds++ % MINUTES_PER_CYCLE;
        if (minute == 0) {
            load.clear();
            orders.modify(LIMIT_BYTES, 0);
            narrator.accept(
                    "WEB_LOGS has an AMP a quarter over its quota. Its SKEW of 50 allows that: no alert is due.");
            narrator.accept("A load into STAGE_ORDERS starts. A fifth of its rows share one primary index value.");
        } else if (minute == MENDED_AT_MINUTE) {
            orders.modify(LIMIT_BYTES, MENDING_SKEW);
            narrator.accept("The DBA answers the page and gives STAGE_ORDERS SKEW = " + MENDING_SKEW + " PERCENT.");
        }
        if (load.state() == Job.State.RUNNING) {
            step();
        }
        playTables(minute, at, out);
        warehouse.round(at, INTERVAL, out::space);
    }

    private void playTables(int minute, Instant at, Events out) {
        if (minute == 0) {
            growth.clear();
            customers.collect(at);
        } else if (minute == GROWN_AT_MINUTE) {
            out.table(new TableEvent(SYSTEM, incoming.sample(at)));
            growth.step();
            narrator.accept(
                    "SALES.CUSTOMERS grows by 30%, so its statistics are stale. That is advice: see the metrics.");
        } else if (minute == RECOLLECTED_AT_MINUTE) {
            customers.collect(at);
            narrator.accept("The statistics of SALES.CUSTOMERS are collected again.");
        }
        if (minute % TABLE_INTERVAL.toMinutes() == 0) {
            warehouse.tableRound(at, TABLE_INTERVAL, out::table);
        }
    }

    private void fill(Table table, RowBatch rows) {
        warehouse.job(Job.Type.SQL, table, rows, 1).step();
    }

    private void step() {
        load.step();
        if (load.state() == Job.State.ABORTED) {
            narrator.accept("The load stops with error " + load.errorCode() + ": no more room in STAGE_ORDERS.");
        } else if (load.state() == Job.State.DONE) {
            narrator.accept("The load is done, past the old limit and without an abort. The story will repeat.");
        }
    }
}
