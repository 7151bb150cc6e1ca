package io.ampwatch.rules.tables.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Point;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TimeSeriesTest {
    @Property(tries = 200, seed = "42")
    void thinningLosesNothingThatACounterCounted(@ForAll long seed) {
        Random random = new Random(seed);
        TimeSeries series = new TimeSeries(List.of(new Point(0L, 0L, 0L)));
        long counted = 0;
        long shown = 0;
        for (long at = 1; at < 40; at++) {
            long more = random.nextInt(50);
            shown = more < shown && random.nextBoolean() ? more : shown + more;
            counted += more;
            series = new TimeSeries(new TimeSeries(series.with(at, shown)).thinned(List.of(0L), true));
        }
        assertThat(series.points()).hasSize(5);
        assertThat(series.countedSince(series.points().get(0))).isEqualTo(counted);
    }
}
