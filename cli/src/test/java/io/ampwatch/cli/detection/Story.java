package io.ampwatch.cli.detection;

import static io.ampwatch.cli.detection.Plot.DAY;

import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;

/** What can go on in a database. The simulator, not the script, decides whether and when a job aborts. */
enum Story {
    STEADY(plot -> noisy(plot, plot.between(0.3, 0.88))),
    ARCHIVE(plot -> {
        plot.holds(plot.between(0.93, 0.97));
        plot.murmurs(0.01);
    }),
    NIGHTLY(plot -> nightly(plot, 1, day -> 1)),
    NIGHTLY_IN_BATCHES(plot -> nightly(plot, plot.random.nextInt(10, 25), day -> 1)),
    NIGHTLY_AND_GROWING(plot -> nightly(plot, 1, day -> 0.8 + 0.2 * day / Story.DAYS)),
    WEEKLY(plot -> {
        int weekday = plot.random.nextInt(7);
        nightly(plot, 1, day -> day % 7 == weekday ? 1 : 0.4);
    }),
    DAILY_APPEND(plot -> {
        noisy(plot, plot.between(0.5, 0.6));
        plot.runs(minute -> 0.02 * (minute / DAY + ramp(minute % DAY, 200, 30)));
    }),
    ONE_STEP(plot -> oneOff(plot, 1, 0.9)),
    ONE_LOAD(plot -> oneOff(plot, plot.between(30, 180), plot.between(0.55, 0.8))),
    SLOW_GROWTH(plot -> {
        noisy(plot, plot.between(0.6, 0.85));
        plot.runs(minute -> 0.08 * minute / (Story.DAYS * DAY));
    }),
    RUNAWAY(plot -> runaway(plot, 1, 1)),
    RUNAWAY_IN_BATCHES(plot -> runaway(plot, 1, plot.random.nextInt(10, 30))),
    RUNAWAY_THAT_QUICKENS(plot -> runaway(plot, plot.between(1.5, 3), 1)),
    FILLS_OVER_DAYS(plot -> {
        double base = plot.between(0.3, 0.7);
        int full = late(plot);
        noisy(plot, base);
        plot.runs(minute -> (1 - base) * minute / full);
    }),
    NIGHTLY_OVERSHOOTS_TWICE(plot -> {
        int bad = late(plot) / DAY;
        nightly(plot, 1, day -> day == bad || day == bad + 1 ? 2 : 1);
    }),
    NIGHTLY_ON_LEFTOVERS(plot -> {
        int from = late(plot) / DAY * DAY - DAY / 3;
        nightly(plot, 1, day -> 1);
        plot.runs(minute -> minute > from && minute < from + DAY ? 0.45 : 0);
    }),
    ARCHIVE_WAKES(plot -> {
        double base = plot.between(0.92, 0.96);
        int start = late(plot);
        double minutes = plot.between(45, 200);
        plot.holds(base);
        plot.murmurs(0.004);
        plot.runs(minute -> (1 - base) * Math.max(0, minute - start) / minutes);
    }),
    BURSTS(plot -> {
        noisy(plot, 0.05);
        bursts(plot, plot.between(0.65, 0.85), Integer.MAX_VALUE);
    }),
    RUNAWAY_AFTER_BURSTS(plot -> {
        int start = late(plot);
        double minutes = plot.between(60, 200);
        noisy(plot, 0.05);
        bursts(plot, plot.between(0.4, 0.7), start);
        plot.runs(minute -> 0.95 * Math.max(0, minute - start) / minutes);
    }),
    PURGED_DAILY(plot -> purged(plot, DAY, Integer.MAX_VALUE)),
    PURGED_WEEKLY(plot -> purged(plot, 7 * DAY, Integer.MAX_VALUE)),
    PURGE_FAILS(plot -> purged(plot, DAY, late(plot))),
    MONTH_END(plot -> nightly(plot, 1, day -> Score.isMonthEnd(day) ? 1 : 0.4));

    static final int DAYS = 14;

    final Consumer<Plot> script;

    Story(Consumer<Plot> script) {
        this.script = script;
    }

    /** Pages before this minute are the price of learning, and are reported apart. */
    int scoredFrom() {
        return switch (this) {
            case WEEKLY, PURGED_WEEKLY -> 7 * DAY;
            case MONTH_END -> 31 * DAY;
            default -> DAY;
        };
    }

    int days() {
        return this == MONTH_END ? 62 : DAYS;
    }

    private static int late(Plot plot) {
        return plot.random.nextInt(3 * DAY, (DAYS - 2) * DAY);
    }

    private static double ramp(int minute, double start, double minutes) {
        return Math.min(1, Math.max(0, (minute - start) / minutes));
    }

    private static void noisy(Plot plot, double share) {
        plot.holds(share);
        plot.murmurs(plot.between(0.002, 0.03));
    }

    /** A staging load. Its start wanders and its size varies by night; a larger one takes longer. */
    private static void nightly(Plot plot, int batchMinutes, IntToDoubleFunction scaleOfDay) {
        double size = plot.between(0.55, 0.78);
        double minutes = plot.between(45, 150) + 2 * batchMinutes;
        double[] starts = plot.random.doubles(plot.story.days(), 30, 210).toArray();
        double[] scales = plot.random.doubles(plot.story.days(), 0.94, 1.06).toArray();
        int kept = plot.random.nextInt(10, 300);
        noisy(plot, 0.05);
        plot.runs(minute -> {
            int day = minute / DAY;
            double scale = scales[day] * scaleOfDay.applyAsDouble(day);
            int time = minute % DAY;
            return time > starts[day] + minutes * scale + kept
                    ? 0
                    : size * scale * ramp(time - time % batchMinutes, starts[day], minutes * scale);
        });
    }

    /** Work tables that fill and are dropped within 10 to 20 minutes, several times a day and to any height. */
    private static void bursts(Plot plot, double most, int until) {
        double[] shares = new double[(DAYS + 1) * DAY];
        IntSupplier pause = () -> plot.random.nextInt(30, 360);
        for (int start = pause.getAsInt(); start < Math.min(until, DAYS * DAY); start += pause.getAsInt()) {
            int minutes = plot.random.nextInt(10, 21);
            double height = most * plot.between(0.2, 1);
            for (int minute = 0; minute < minutes; minute++) {
                shares[start + minute] = height * ramp(minute, 0, 0.8 * minutes);
            }
        }
        plot.runs(minute -> shares[minute]);
    }

    /** A log that grows without a pause to between 85% and 95%, and is emptied on schedule until the given minute. */
    private static void purged(Plot plot, int period, int until) {
        double size = plot.between(0.8, 0.88);
        double[] paces = plot.random.doubles(DAYS, 0.98, 1.02).toArray();
        plot.holds(0.04);
        plot.murmurs(0.004);
        plot.runs(minute -> {
            int purges = Math.min(minute, until) / period;
            return size * paces[purges] * (minute - purges * period) / period;
        });
    }

    private static void oneOff(Plot plot, double minutes, double top) {
        double base = plot.between(0.2, 0.5);
        int start = late(plot);
        noisy(plot, base);
        plot.runs(minute -> (top - base) * ramp(minute, start, minutes));
    }

    private static void runaway(Plot plot, double power, int batchMinutes) {
        double base = plot.between(0.1, 0.6);
        int start = late(plot);
        double minutes = plot.between(30, 200) * Math.sqrt(power) + 3 * batchMinutes;
        noisy(plot, base);
        plot.runs(minute ->
                (1 - base) * Math.pow(Math.max(0, minute - minute % batchMinutes - start) / minutes, power));
    }
}
