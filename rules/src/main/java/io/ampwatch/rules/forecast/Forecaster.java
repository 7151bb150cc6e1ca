package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.SampledDay;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Trend;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Forecasts when a space's hottest AMP or its total reaches the hard limit. All that it learns is in bytes, so a changed
 * limit needs no relearning. docs/forecast.md describes the method.
 *
 * @param notice the shortest time before the limit at which to page
 * @param horizon how far ahead to warn while samples are frequent
 * @param hasRoutine false where no growth may be excused
 */
public record Forecaster(Duration notice, Duration horizon, boolean hasRoutine, DailyExtremes extremes) {
    /** A climb is believed further the longer it lasts. Room for just the present belief would soon alert again. */
    private static final double ROOM_FACTOR = 1.5;

    /** The last sample before the limit pages, so this many give a warning two samples before the page. */
    private static final int SAMPLES_WARNED = 3;

    /** One figure at one rate. Times are in milliseconds. */
    private record Path(Figure figure, Growth growth, long notice) {
        double timeLeft() {
            return figure.timeLeft(growth);
        }

        double timeToAct() {
            return timeLeft() - notice;
        }

        double reach() {
            return growth.reach(notice);
        }
    }

    public static Trend blank() {
        return new Trend(ByteBuffer.allocate(0), List.of(), 0f, 0);
    }

    /** How far ahead to warn, if samples are so many milliseconds apart. */
    public static Duration horizon(Duration configured, long interval) {
        return Duration.ofMillis(Math.max(configured.toMillis(), SAMPLES_WARNED * interval));
    }

    /** Learns from a complete sample, and forecasts. Empty unless growth that is no routine reaches a limit. */
    public Optional<Forecast> update(SpaceState state, SpaceStatus space) {
        long now = space.getSampledAt().toEpochMilli();
        extremes.judged(state, space);
        expireClimbs(state.getHottest(), now);
        expireClimbs(state.getTotal(), now);
        return forecast(
                state,
                space,
                Figure.after(now, space.getHottestAmpBytes(), state.getHottest(), space.getAmpLimitBytes()),
                Figure.after(now, space.getUsedBytes(), state.getTotal(), space.getGlobalLimitBytes()));
    }

    /** The forecast for the sample that was learned last, as under other limits. */
    public Optional<Forecast> again(SpaceState state, SpaceStatus space) {
        return forecast(
                state,
                space,
                Figure.of(state.getHottest(), space.getAmpLimitBytes()),
                Figure.of(state.getTotal(), space.getGlobalLimitBytes()));
    }

    /** Also notes the forecast's basis in the state. Past days are read only if some growth reaches a limit. */
    private Optional<Forecast> forecast(SpaceState state, SpaceStatus space, Figure hottest, Figure total) {
        state.setBasis(null);
        List<Path> threats = paths(total);
        threats.addAll(paths(hottest));
        threats.removeIf(path -> path.timeLeft() > path.reach());
        if (threats.isEmpty()) {
            return Optional.empty();
        }
        threats.sort(Comparator.comparingDouble(Path::timeToAct));
        List<SampledDay> days = extremes.upTo(space, state);
        Routine ofTotal =
                Routine.of(total, days.stream().map(SampledDay::getTotal).toList());
        Routine ofHottest = Routine.of(
                hottest,
                days.stream()
                        .map(day -> DailyExtremes.ofOneAmp(day.getHottest(), space.getAmps()))
                        .toList());
        for (Path path : threats) {
            Routine routine = path.figure().equals(total) ? ofTotal : ofHottest;
            if (!hasRoutine || !routine.explains(path.growth(), notice.toMillis())) {
                state.setBasis(routine.contrast(path.growth()));
                return Optional.of(along(path, space, hottest, total));
            }
        }
        return Optional.empty();
    }

    private Forecast along(Path path, SpaceStatus space, Figure hottest, Figure total) {
        Instant now = space.getSampledAt();
        return new Forecast(
                now.plusMillis(Math.round(path.timeLeft())),
                now.plusMillis(Math.round(path.timeToAct())),
                path.figure().equals(total)
                        ? space.getGlobalLimitBytes()
                        : (long) (space.getUsedBytes()
                                + total.rateOver(path.growth().length()) * path.timeLeft()),
                growth(hottest),
                growth(total));
    }

    private List<Path> paths(Figure figure) {
        List<Path> paths = new ArrayList<>();
        for (Growth growth : figure.growths()) {
            paths.add(new Path(figure, growth, figure.notice(growth, notice.toMillis())));
        }
        return paths;
    }

    private long growth(Figure figure) {
        double ahead = (double) horizon(horizon, figure.history().interval()).toMillis();
        return (long) paths(figure).stream()
                .mapToDouble(path -> path.growth().rate() * ROOM_FACTOR * Math.min(path.reach(), ahead))
                .max()
                .orElse(0);
    }

    /** The climbs that an earlier release learned count for as long as a day's extremes do. */
    private static void expireClimbs(Trend trend, long now) {
        if (!trend.getRoutine().isEmpty()) {
            trend.setRoutine(trend.getRoutine().stream()
                    .filter(climb -> now - climb.getAt() <= DailyExtremes.DAYS_KEPT * DailyExtremes.DAY)
                    .toList());
        }
    }
}
