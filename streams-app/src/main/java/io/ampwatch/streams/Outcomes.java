package io.ampwatch.streams;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Function;

/** Counts the inputs that were judged, and those that were ignored. */
record Outcomes(Counter judged, Counter ignored) {
    static Outcomes of(String name, String what, MeterRegistry meters) {
        Function<String, Counter> counter = outcome -> Counter.builder(name)
                .description(what + " that were judged, or ignored as old or repeated.")
                .tag("outcome", outcome)
                .register(meters);
        return new Outcomes(counter.apply("judged"), counter.apply("ignored"));
    }
}
