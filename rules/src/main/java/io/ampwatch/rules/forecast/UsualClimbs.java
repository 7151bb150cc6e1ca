package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Extremes;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The climbs of a figure that came to nothing: each day's largest, once half of it has been given back. They are compared
 * by size, not by level or time of day, so that a load is known again when it starts late, and is not excused when it
 * starts from a fuller space.
 */
final class UsualClimbs {
    /** Loads vary from night to night, so a usual climb may be this much larger than any before. */
    private static final double LEEWAY = 0.15;

    /** Samples catch a burst at any point, so one day says little of the next. The leeway for that shrinks by the day. */
    private static final double BURST_LEEWAY = 0.5;

    /** Past climbs of at least this share of the present one show how much such a load varies. */
    private static final double ALIKE = 0.75;

    /** A climb that ends within this share of its size from the limit will soon outgrow it. */
    private static final double CLEARANCE = 0.03;

    /** A climb may have gone on for so many steps after its highest sample, since a round can be late or lost. */
    private static final int UNSEEN_STEPS = 2;

    /** Its step is how far its highest sample stands above the day's next. That is about 0 if it levelled off. */
    private record Past(double size, double step) {}

    private final Figure figure;
    private final List<Past> climbs = new ArrayList<>();

    /** Where the present climb began. */
    private final double base;

    /** The days come oldest first. */
    UsualClimbs(Figure figure, List<Extremes> days) {
        this.figure = figure;
        History history = figure.history();
        base = days.stream()
                .skip(Math.max(0, days.size() - 2))
                .mapToDouble(Extremes::getLow)
                .reduce(history.lowSince(history.latest() - Growth.LONGEST_CLIMB), Math::min);
        double lowSince =
                days.isEmpty() ? 0 : history.lowSince(days.get(days.size() - 1).getHighAt());
        for (int i = days.size() - 1; i >= 0; i--) {
            Extremes day = days.get(i);
            boolean lowFirst = day.getLowAt() < day.getHighAt();
            double from = lowFirst ? day.getLow() : day.getFirst();
            double size = day.getHigh()
                    - (i == 0 ? from : Math.min(from, days.get(i - 1).getLow()));
            double after = lowFirst ? lowSince : Math.min(lowSince, day.getLow());
            if (size > 0 && day.getHigh() - after >= size / 2) {
                climbs.add(new Past(
                        size, day.getSecond() == DailyExtremes.NO_SAMPLE ? 0 : day.getHigh() - day.getSecond()));
            }
            lowSince = Math.min(lowSince, day.getLow());
        }
        // Of a climb that an earlier release learned, only the size is known. A recent one may be the present climb.
        figure.trend().getRoutine().stream()
                .filter(climb -> history.latest() - climb.getAt() >= Growth.LONGEST_CLIMB)
                .forEach(climb -> climbs.add(new Past(climb.getBytes(), 0)));
    }

    /** Whether a past climb was about as large as the present one, and would stop short of the limit. */
    boolean explain(Growth growth, long leastNotice) {
        long interval = figure.history().interval();
        double leeway = leeway(growth, figure.timeLeft(growth) <= leastNotice / 2.0 + interval);
        return growth.isClimb() && climbs.stream().anyMatch(past -> explains(past, growth, leeway, interval));
    }

    /** Where the largest would end if it began where the present one did. */
    OptionalDouble stop() {
        return climbs.stream().mapToDouble(past -> base + past.size()).max();
    }

    /**
     * The more often a load has stopped short, the more it means that it now goes further. So at the last sample that
     * leaves time to act, the leeway is divided by the number of such climbs.
     */
    private double leeway(Growth growth, boolean lastChance) {
        if (growth.isBurst()) {
            return LEEWAY + BURST_LEEWAY / Math.max(1, climbs.size());
        }
        long alike =
                climbs.stream().filter(past -> past.size() >= ALIKE * rise()).count();
        return lastChance ? LEEWAY / Math.max(1, alike) : LEEWAY;
    }

    private double rise() {
        return figure.history().level() - base;
    }

    /**
     * A sample rarely shows an abort. It shows a climb that is still rising a step short of the limit, and then the
     * rollback. Such a climb must not excuse the next. Samples also miss the tops of bursts, so a space that is known for
     * spikes gets more leeway for as long as its climb could be one.
     */
    private boolean explains(Past past, Growth growth, double leeway, long interval) {
        double largest = past.size() * (1 + leeway);
        double room = figure.ceiling() - base - past.size() * (1 + CLEARANCE);
        double step = Math.min(past.step(), growth.rate() * interval);
        return growth.isBurst()
                ? step < room && rise() <= largest + UNSEEN_STEPS * past.step()
                : UNSEEN_STEPS * step < room && rise() <= largest;
    }
}
