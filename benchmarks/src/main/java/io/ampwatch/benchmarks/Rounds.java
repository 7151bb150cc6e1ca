package io.ampwatch.benchmarks;

import static java.util.Objects.requireNonNull;

import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The seeded rounds of one simulated system, a minute apart, in which every AMP of every space changes. */
final class Rounds {
    static final String SYSTEM = "simulated";
    static final int AMPS = 1000;
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    private final Warehouse warehouse;
    private Instant at = Instant.now().minus(Duration.ofDays(30));

    Rounds(int spaces, int amps) {
        warehouse = new Warehouse(SYSTEM, amps, 0, 1);
        // Without DBC, the totals of each AMP would be added up and never judged.
        warehouse.create("DBC", SpaceKind.PERM, 10_000_000_000L * amps, 0);
        warehouse.addRoutineSpaces(spaces - 1);
    }

    void next(Consumer<SpaceEvent> out) {
        at = at.plus(INTERVAL);
        warehouse.round(at, INTERVAL, out);
    }

    /** Just the samples, each as a reading for each AMP. */
    static Stream<AmpReading> readings(SpaceEvent event) {
        if (!(event.getEvent() instanceof SpaceSample sample)) {
            return Stream.empty();
        }
        return IntStream.range(0, sample.getAmps())
                .mapToObj(amp -> new AmpReading(
                        event.getSystem(),
                        sample.getDatabase(),
                        sample.getKind(),
                        sample.getSampledAt(),
                        sample.getAmps(),
                        amp,
                        sample.getLimitBytes() / sample.getAmps(),
                        0L,
                        sample.getSkewPercent(),
                        sample.getUsedBytes().get(amp),
                        requireNonNull(sample.getPeakBytes()).get(amp),
                        null));
    }
}
