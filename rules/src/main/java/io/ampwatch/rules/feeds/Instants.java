package io.ampwatch.rules.feeds;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Times that may be unknown. */
public final class Instants {
    private Instants() {}

    /** Null only if both are. */
    public static @Nullable Instant later(@Nullable Instant one, @Nullable Instant other) {
        return one == null || (other != null && other.isAfter(one)) ? other : one;
    }
}
