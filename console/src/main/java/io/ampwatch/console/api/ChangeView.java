package io.ampwatch.console.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ampwatch.console.caches.Changes;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Silence;
import java.time.Instant;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** A change as the API shows it. It has either a {@code silence}, or an {@code alert} with its {@code acknowledgement}. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ChangeView(
        String key,
        Changes.State state,
        @Nullable Instant askedAt,
        @Nullable Instant settledAt,
        @Nullable String problem,
        @Nullable Silence silence,
        @Nullable Alert alert,
        @Nullable Acknowledgement acknowledgement) {
    static ChangeView of(Changes.Change change) {
        return of(change.key(), change.state(), change, change.value());
    }

    /** What Kafka has had for long, or from another hand. */
    static ChangeView stored(String key, SpecificRecord value) {
        return of(key, Changes.State.STORED, null, value);
    }

    private static ChangeView of(
            String key, Changes.State state, Changes.@Nullable Change change, SpecificRecord value) {
        return new ChangeView(
                key,
                state,
                change == null ? null : change.askedAt(),
                change == null ? null : change.settledAt(),
                change == null ? null : change.problem(),
                value instanceof Silence silence ? silence : null,
                value instanceof AcknowledgedAlert given ? given.getAlert() : null,
                value instanceof AcknowledgedAlert given ? given.getAcknowledgement() : null);
    }
}
