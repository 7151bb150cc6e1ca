package io.ampwatch.cli.detection;

import io.ampwatch.collector.simulator.Job;
import io.ampwatch.collector.simulator.RowBatch;
import io.ampwatch.collector.simulator.Space;
import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;

/** One simulated database, whose jobs follow a script minute by minute. Shares are of the hard limit that binds. */
final class Plot {
    static final int AMPS = 8;
    static final int DAY = 24 * 60;

    private static final long QUOTA_BYTES = 80_000_000_000L;
    private static final int ROWS = 40;
    private static final int BATCHES_TO_FILL = 1000;

    final String name;
    final Story story;
    final Random random;
    final List<Integer> aborts = new ArrayList<>();

    private final Warehouse warehouse;
    private final Space space;
    private final RowBatch batch;
    private final List<Part> parts = new ArrayList<>();

    Plot(String name, Story story, Warehouse warehouse, Random random) {
        this.name = name;
        this.story = story;
        this.warehouse = warehouse;
        this.random = random;
        // A third each: even on SKEW 0, skewed on SKEW 30, and even on SKEW 100, where the total fills first.
        int shape = random.nextInt(3);
        double hotShare = shape == 1 ? 0.3 : 0;
        double hottestShare = hotShare + (1 - hotShare) / AMPS;
        double fullBytes = QUOTA_BYTES * (shape == 1 ? 1.3 : 1) / hottestShare;
        space = warehouse.create(
                name, SpaceKind.PERM, QUOTA_BYTES * AMPS, List.of(0, 30, 100).get(shape));
        batch = new RowBatch(ROWS, (long) (fullBytes / BATCHES_TO_FILL / ROWS), hotShare);
    }

    double between(double low, double high) {
        return random.nextDouble(low, high);
    }

    /** Data that is there from the start, spread as evenly as millions of rows are. */
    void holds(double share) {
        RowBatch rows = new RowBatch(
                ROWS * 10_000, (long) (batch.bytesEach() * share * BATCHES_TO_FILL / 10_000), batch.hotShare());
        warehouse.job(Job.Type.SQL, space, rows, 1).step();
    }

    /** A job that holds the given share at each minute. Once aborted, it rests until its script starts over. */
    void runs(IntToDoubleFunction share) {
        parts.add(new Part(warehouse.job(Job.Type.SQL, space, batch, Integer.MAX_VALUE), share));
    }

    /** Small work that comes and goes every few minutes, up to the given share. */
    void murmurs(double most) {
        double[] now = {0};
        runs(minute -> minute % 4 == 0 ? now[0] = most * (random.nextDouble() + random.nextDouble()) / 2 : now[0]);
    }

    void play(int minute) {
        for (Part part : parts) {
            if (part.play(minute)) {
                aborts.add(minute);
                // The DBA stops all work on the database for the rest of the day.
                parts.forEach(each -> each.stopAt(minute));
                return;
            }
        }
    }

    private static final class Part {
        private final Job job;
        private final IntToDoubleFunction share;
        private int written;
        private int restsUntil;
        private boolean stopped;

        Part(Job job, IntToDoubleFunction share) {
            this.job = job;
            this.share = share;
        }

        void stopAt(int minute) {
            job.clear();
            job.restart();
            written = 0;
            stopped = true;
            restsUntil = minute + DAY / 4;
        }

        /** True if it aborted. */
        boolean play(int minute) {
            int wanted = (int) (share.applyAsDouble(minute) * BATCHES_TO_FILL);
            stopped &= minute < restsUntil || wanted > BATCHES_TO_FILL / 50;
            if (wanted < written) {
                job.clear();
                written = 0;
            }
            while (!stopped && written < wanted && job.state() == Job.State.RUNNING) {
                job.step();
                written++;
            }
            return job.state() == Job.State.ABORTED;
        }
    }
}
