package io.ampwatch.rules.forecast;

import static java.time.temporal.TemporalAdjusters.lastDayOfMonth;

import io.ampwatch.schemas.avro.Extremes;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * When a figure is due to be purged. A purge is a fall to a day's low, and is expected again a day, a week or a month
 * later. One example is enough, because a purge is only waited for while its failure would leave time to act.
 */
final class Purges {
    private static final List<Period> SCHEDULES = List.of(Period.ofDays(1), Period.ofWeeks(1), Period.ofMonths(1));

    /** A purge may be an hour late because summer time has ended, and its job may start late too. */
    private static final long GRACE = Duration.ofMinutes(90).toMillis();

    /** The time is that of the first sample at the low, so the purge was over by then. */
    private record Purge(long at, double low, double bytes) {}

    private final Figure figure;
    private final List<Extremes> days;

    /** Newest first. */
    private final List<Purge> purges = new ArrayList<>();

    /** The days come oldest first. */
    Purges(Figure figure, List<Extremes> days) {
        this.figure = figure;
        this.days = days;
        for (int i = days.size() - 1; i >= 0; i--) {
            Extremes day = days.get(i);
            double from = day.getHighAt() < day.getLowAt() ? day.getHigh() : day.getFirst();
            if (i > 0 && days.get(i - 1).getHighAt() >= days.get(i - 1).getLowAt()) {
                from = Math.max(from, days.get(i - 1).getHigh());
            }
            purges.add(new Purge(day.getLowAt(), day.getLow(), from - day.getLow()));
        }
    }

    /** Whether one is due so early that there would still be the least notice if it failed. */
    boolean comeInTime(Growth growth, long leastNotice) {
        long now = figure.history().latest();
        double spare = figure.timeLeft(growth) - leastNotice;
        return spare > figure.history().interval()
                && undoing(growth).flatMap(this::repeats).anyMatch(due -> due > now - GRACE && due < now + spare);
    }

    /** Of the times that the latest purge has not met already, the nearest to now. It may have passed. */
    Optional<Instant> due(Growth growth) {
        long now = figure.history().latest();
        return undoing(growth)
                .findFirst()
                .flatMap(latest -> undoing(growth)
                        .flatMap(this::repeats)
                        .filter(due -> due > latest.at() + Growth.LONGEST_CLIMB)
                        .min(Comparator.comparingLong(due -> Math.abs(due - now)))
                        .map(Instant::ofEpochMilli));
    }

    /** Those that would take back half of the growth. */
    private Stream<Purge> undoing(Growth growth) {
        return purges.stream().filter(purge -> purge.bytes() >= growth.rate() * growth.length() / 2);
    }

    private Stream<Long> repeats(Purge purge) {
        OffsetDateTime at = Instant.ofEpochMilli(purge.at()).atOffset(ZoneOffset.UTC);
        boolean atMonthEnd = at.equals(at.with(lastDayOfMonth()));
        return SCHEDULES.stream()
                .filter(period -> wasBuiltUpSince(millis(at.minus(period)), purge))
                .map(period -> millis(
                        atMonthEnd && period.getMonths() > 0
                                ? at.plus(period).with(lastDayOfMonth())
                                : at.plus(period)));
    }

    /** What took a week to grow is not purged daily. If the days do not reach back so far, it may have been. */
    private boolean wasBuiltUpSince(long start, Purge purge) {
        long first = DailyExtremes.number(start);
        return DailyExtremes.number(days.get(0).getFirstAt()) > first
                || days.stream()
                        .filter(day -> DailyExtremes.number(day.getLowAt()) >= first && day.getLowAt() < purge.at())
                        .anyMatch(day -> day.getLow() <= purge.low() + purge.bytes() / 2);
    }

    private static long millis(OffsetDateTime time) {
        return time.toInstant().toEpochMilli();
    }
}
