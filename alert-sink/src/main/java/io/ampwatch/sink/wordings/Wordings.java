package io.ampwatch.sink.wordings;

import io.ampwatch.schemas.avro.Alert;
import org.jspecify.annotations.Nullable;

/** The firing alerts as the latest figures word them. No call waits, and any thread may make one. */
public interface Wordings {
    @Nullable
    Alert of(String alertId);

    /** True for a few seconds after a start, while the wordings at hand may be old ones. */
    boolean areLoading();
}
