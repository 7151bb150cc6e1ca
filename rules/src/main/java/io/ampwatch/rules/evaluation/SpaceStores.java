package io.ampwatch.rules.evaluation;

import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.RoundSums;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SampledDays;
import io.ampwatch.schemas.avro.SessionsSeen;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;

/** The state of the space application. Spaces, culprits, sessions and extremes are keyed by space, and the others by system. */
public record SpaceStores(
        Store<SpaceState> spaces,
        Store<SystemState> systems,
        Store<RoundTotals> rounds,
        Store<Culprits> culprits,
        Store<SessionsSeen> sessions,
        Store<RoundSums> sums,
        Store<SampledDays> extremes) {
    public static SpaceStores inMemory(Store<SpaceState> spaces, Store<SystemState> systems) {
        return new SpaceStores(
                spaces,
                systems,
                new MemoryStore<>(),
                new MemoryStore<>(),
                new MemoryStore<>(),
                new MemoryStore<>(),
                new MemoryStore<>());
    }
}
