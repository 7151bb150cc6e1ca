package io.ampwatch.rules.space;

import io.ampwatch.rules.evaluation.Ahead;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.feeds.Instants;
import io.ampwatch.rules.forecast.DailyExtremes;
import io.ampwatch.rules.forecast.History;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts right a space whose latest sample was dated {@link Ahead}. Its figures and alerts stay. */
public final class SpaceRewind {
    private SpaceRewind() {}

    /** Afterwards the state counts as sampled just before this time. */
    public static void to(Instant at, SpaceState state, SpaceStores stores) {
        Instant before = at.minusMillis(1);
        SpaceStatus status = state.getStatus();
        status.setSampledAt(Instants.atMost(status.getSampledAt(), before));
        Stream.of(status.getSpike(), state.getSpike())
                .filter(Objects::nonNull)
                .forEach(spike -> spike.setSeenAt(Instants.atMost(spike.getSeenAt(), before)));
        History.forgetFrom(state.getHottest(), at);
        History.forgetFrom(state.getTotal(), at);
        new DailyExtremes(stores.extremes()).forgetFrom(at, state);
        state.setPicturedAt(null);
    }
}
