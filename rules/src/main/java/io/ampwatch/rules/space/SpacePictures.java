package io.ampwatch.rules.space;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.forecast.History;
import io.ampwatch.rules.remedies.RunawaySession;
import io.ampwatch.schemas.avro.SessionsSeen;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.contract.Longs;
import io.ampwatch.schemas.names.RuleType;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When a space's picture is renewed, and what it shows. A picture is as large as a sample, so most samples get none. */
public final class SpacePictures {
    private static final Duration LONGEST = Duration.ofMinutes(5);
    private static final double VISIBLE_FILL = 0.01;

    private SpacePictures() {}

    /** Whether the latest sample gets a picture. If so, this notes that in the state. */
    public static boolean renew(SpaceState state, boolean alertChanged) {
        SpaceStatus space = state.getStatus();
        Instant last = state.getPicturedAt();
        double fill = requireNonNullElse(space.getFill(), 0.0);
        boolean due = last == null
                || alertChanged
                || state.getStanding().getAlerts().containsKey(RuleType.SPACE_LIMIT.label())
                || Math.abs(fill - state.getPicturedFill()) >= VISIBLE_FILL
                || last.equals(space.getSampledAt())
                || !space.getSampledAt().isBefore(last.plus(LONGEST));
        if (due) {
            state.setPicturedAt(space.getSampledAt());
            state.setPicturedFill(fill);
        }
        return due;
    }

    public static SpacePicture of(SpaceState state, SpaceSample sample, @Nullable SessionsSeen sessions) {
        ByteBuffer amps =
                ByteBuffer.allocate(Float.BYTES * sample.getUsedBytes().size());
        for (long bytes : Longs.of(sample.getUsedBytes())) {
            amps.putFloat((float) bytes);
        }
        return new SpacePicture(
                sample.getSampledAt(),
                amps.flip(),
                sample.getVprocs(),
                new History(state.getHottest()).points(),
                new History(state.getTotal()).points(),
                RunawaySession.of(state.getStatus(), sessions)
                        .map(RunawaySession::session)
                        .orElse(null));
    }
}
