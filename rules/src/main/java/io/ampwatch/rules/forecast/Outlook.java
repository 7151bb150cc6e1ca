package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Trend;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where one figure is heading, after one more sample. Times are in milliseconds. */
final class Outlook {
    /** The earliest that a page comes, however long the growth has lasted. */
    static final long LONGEST_NOTICE = Duration.ofHours(2).toMillis();

    /** How much larger than any before a routine climb may be, and how much once waiting longer would be too late. */
    private static final double LEEWAY = 0.15;

    private static final double LAST_LEEWAY = 0.03;

    private static final int JITTER_SAMPLES = 50;

    private final Trend trend;
    private final History history;
    private final Routine routine;
    private final long interval;
    private final double headroom;
    private final List<Growth> growth;

    /** Adds the sample to the trend. */
    Outlook(Trend trend, long now, long bytes, long limitBytes) {
        this.trend = trend;
        // The lists that Avro decodes lack some of a list's operations.
        trend.setRoutine(new ArrayList<>(trend.getRoutine()));
        history = new History(trend);
        routine = new Routine(trend.getRoutine());
        double before = history.size() == 0 ? bytes : history.level();
        interval = history.size() == 0 ? 0 : now - history.latest();
        history.add(now, (float) bytes);
        trend.setPast(history.packed());
        double change = interval == 0 ? 0 : history.level() - before;
        learnJitter(change, limitBytes);
        // Noise can carry the figure over the limit before the growth does.
        headroom = Math.max(0, (double) (limitBytes - bytes) - trend.getJitter());
        growth = Growth.in(history, trend.getJitter());
        learnRoutine(change, limitBytes - before, bytes >= limitBytes);
    }

    static Trend blank() {
        return new Trend(ByteBuffer.allocate(0), new ArrayList<>(), 0f, 0, 0f, 0L);
    }

    boolean isRoutine(Growth at, long notice) {
        return at.isClimb()
                && routine.explains(
                        history.latest(),
                        history.riseWithin(Routine.HALF_DAY),
                        headroom,
                        timeLeft(at) <= notice / 2 + interval ? LAST_LEEWAY : LEEWAY);
    }

    List<Growth> all() {
        return growth;
    }

    double timeLeft(Growth at) {
        return headroom / at.rate();
    }

    /** How long before the limit to page. That is earlier if samples or batches are far apart, or if the growth has lasted long. */
    long notice(Growth at, long shortest) {
        long pause = Math.min(at.part(), Math.max(interval, (long) (trend.getStep() / at.rate())));
        return Math.max(shortest, Math.min(LONGEST_NOTICE, Math.max(shortest + pause, at.part() / 2)));
    }

    /** The mean rate over about the given time. */
    double rateOver(long millis) {
        int start = history.after(0, millis);
        return start == history.size()
                ? 0
                : Math.max(0, history.level() - history.high(start, start + 1)) / history.age(start);
    }

    /** Only noise makes a figure fall often. Clipping keeps a purge from counting as noise. */
    private void learnJitter(double change, long limitBytes) {
        double fall = Math.min(Math.max(0, -change), Math.max(6 * trend.getJitter(), limitBytes / 100.0));
        trend.setSamples(Math.min(trend.getSamples() + 1, JITTER_SAMPLES));
        trend.setJitter((float) (trend.getJitter() + (fall - trend.getJitter()) / trend.getSamples()));
    }

    /** A sample rarely shows an abort. It shows a climb one step short of the limit, and then the rollback. */
    private void learnRoutine(double change, double roomBefore, boolean atLimit) {
        boolean rolledBack = -change > trend.getStep() && roomBefore < trend.getStep();
        Optional<Growth> climb = growth.stream().filter(Growth::isClimb).findFirst();
        if (atLimit || rolledBack) {
            routine.forgetLatest(history.latest());
        } else if (climb.isPresent()) {
            routine.note(history.latest(), history.riseWithin(Routine.HALF_DAY));
        }
        if (climb.isPresent() && change > trend.getStep() / 2) {
            trend.setStep((float) Math.max(trend.getStep(), change));
            trend.setStepDue(history.latest() + 2 * climb.get().part());
        } else if (history.latest() > trend.getStepDue()) {
            trend.setStep(0);
        }
    }
}
