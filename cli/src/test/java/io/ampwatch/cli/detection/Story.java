package io.ampwatch.cli.detection;

import static io.ampwatch.cli.detection.Plot.DAY;

import java.util.function.Consumer;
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
    });

    static final int DAYS = 14;

    final Consumer<Plot> script;

    Story(Consumer<Plot> script) {
        this.script = script;
    }

    /** Pages before this minute are the price of learning, and are reported apart. */
    int scoredFrom() {
        return this == WEEKLY ? 7 * DAY : DAY;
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
        double[] starts = plot.random.doubles(DAYS, 30, 210).toArray();
        double[] scales = plot.random.doubles(DAYS, 0.94, 1.06).toArray();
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
