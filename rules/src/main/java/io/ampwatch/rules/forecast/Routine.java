package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Extremes;
import io.ampwatch.schemas.avro.ForecastBasis;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;

/** What a figure's past days say of its present growth: that it will stop by itself, or be purged, or neither. */
record Routine(Figure figure, UsualClimbs climbs, Purges purges) {
    /** The days come oldest first. */
    static Routine of(Figure figure, List<Extremes> days) {
        return new Routine(figure, new UsualClimbs(figure, days), new Purges(figure, days));
    }

    boolean explains(Growth growth, long leastNotice) {
        return climbs.explain(growth, leastNotice) || purges.comeInTime(growth, leastNotice);
    }

    /** What an alert tells of growth that is not explained. */
    ForecastBasis contrast(Growth growth) {
        Growth longest = figure.growths().get(figure.growths().size() - 1);
        Instant due = longest.isClimb() ? null : purges.due(longest).orElse(null);
        OptionalDouble stop = growth.isClimb() ? climbs.stop() : OptionalDouble.empty();
        return new ForecastBasis(
                figure.history().interval(), stop.isPresent() ? stop.getAsDouble() / figure.limitBytes() : null, due);
    }
}
