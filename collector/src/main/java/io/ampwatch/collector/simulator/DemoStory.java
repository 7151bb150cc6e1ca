package io.ampwatch.collector.simulator;

import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** A skewed load runs one AMP out of room and is mended, while a neighbour borrows within its SKEW. It repeats. */
public final class DemoStory {
    public static final String SYSTEM = "simulated";
    public static final Duration INTERVAL = Duration.ofSeconds(1);

    private static final int AMPS = 16;
    private static final long LIMIT_BYTES = 64_000_000_000L;
    private static final int BATCHES = 54;
    private static final int HEAD_START = 36;
    private static final int MENDING_SKEW = 30;
    private static final int ROUNDS_UNTIL_MENDED = 8;
    private static final int ROUNDS_PER_TELLING = 180;

    private final Warehouse warehouse = new Warehouse(SYSTEM, AMPS, 0, 1);
    private final Space orders = warehouse.create("STAGE_ORDERS", SpaceKind.PERM, LIMIT_BYTES, 0);
    private final Job load = warehouse.job(Job.Type.LOAD_UTILITY, orders, new Rows(2000, 160_000, 0.2), BATCHES);
    private final Consumer<String> narrator;
    private int round;
    private int roundsAborted;

    public DemoStory(Consumer<String> narrator) {
        this.narrator = narrator;
        Space logs = warehouse.create("WEB_LOGS", SpaceKind.PERM, LIMIT_BYTES, 50);
        warehouse.job(Job.Type.SQL, logs, new Rows(48_000, 1_000_000, 0.043), 1).step();
        warehouse.addRoutineSpaces(20);
    }

    /** Plays the next second. */
    public void round(Instant at, Consumer<SpaceEvent> out) {
        if (round++ % ROUNDS_PER_TELLING == 0) {
            begin();
        }
        if (load.state() == Job.State.ABORTED && ++roundsAborted == ROUNDS_UNTIL_MENDED) {
            narrator.accept("The DBA gives STAGE_ORDERS SKEW = " + MENDING_SKEW + " PERCENT and restarts the load.");
            orders.modify(LIMIT_BYTES, MENDING_SKEW);
            load.restart();
        }
        if (load.state() == Job.State.RUNNING) {
            step();
        }
        warehouse.round(at, INTERVAL, out);
    }

    private void begin() {
        load.clear();
        orders.modify(LIMIT_BYTES, 0);
        roundsAborted = 0;
        for (int batch = 0; batch < HEAD_START; batch++) {
            load.step();
        }
        narrator.accept("WEB_LOGS has an AMP a quarter over its quota. Its SKEW of 50 allows that: no alert is due.");
        narrator.accept("A load is filling STAGE_ORDERS. A fifth of its rows share one primary index value.");
    }

    private void step() {
        load.step();
        if (load.state() == Job.State.ABORTED) {
            narrator.accept("The load stops with error " + load.errorCode() + ": no more room in STAGE_ORDERS.");
        } else if (load.state() == Job.State.DONE) {
            narrator.accept("The load is done, and WEB_LOGS stayed quiet. The story repeats every "
                    + INTERVAL.multipliedBy(ROUNDS_PER_TELLING).toMinutes() + " minutes.");
        }
    }
}
