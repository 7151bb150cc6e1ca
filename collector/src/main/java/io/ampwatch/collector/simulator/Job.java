package io.ampwatch.collector.simulator;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Writes batches of rows to a table until it is done, or a limit aborts it. */
public final class Job {
    /** What becomes of the batch that passes a limit. */
    public enum Type {
        /** It is refused, and all that the job wrote is rolled back. */
        SQL,
        /** It lands, as load utilities may overshoot. The job stops and keeps its rows for a restart. */
        LOAD_UTILITY
    }

    public enum State {
        RUNNING,
        DONE,
        ABORTED
    }

    private final Type type;
    private final Table table;
    private final Space space;
    private final RowBatch batch;
    private final int batches;
    private final RandomGenerator random;
    private final long[] held;
    private int written;
    private boolean aborted;

    Job(Type type, Table table, RowBatch batch, int batches, RandomGenerator random) {
        this.type = type;
        this.table = table;
        space = table.space();
        this.batch = batch;
        this.batches = batches;
        this.random = random;
        held = new long[space.amps()];
    }

    public State state() {
        if (aborted) {
            return State.ABORTED;
        }
        return written == batches ? State.DONE : State.RUNNING;
    }

    /** The error with which Teradata aborts this job. */
    public int errorCode() {
        return space.kind() == SpaceKind.SPOOL ? Contract.NO_MORE_SPOOL : Contract.NO_MORE_ROOM;
    }

    /** Writes one batch, if the job is running. */
    public void step() {
        if (state() != State.RUNNING) {
            return;
        }
        long[] bytes = batch.bytesByAmp(held.length, random);
        aborted = !space.hasRoomFor(bytes);
        if (aborted && type == Type.SQL) {
            clear();
            return;
        }
        table.insert(bytes, batch.count());
        Arrays.setAll(held, amp -> held[amp] + bytes[amp]);
        written++;
    }

    /** Lets an aborted job go on from what it still holds. */
    public void restart() {
        aborted = false;
    }

    /** Frees all that the job wrote, so that it starts over. */
    public void clear() {
        table.delete(held, (long) written * batch.count());
        Arrays.fill(held, 0);
        written = 0;
    }
}
