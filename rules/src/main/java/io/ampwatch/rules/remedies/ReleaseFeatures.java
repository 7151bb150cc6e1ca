package io.ampwatch.rules.remedies;

import io.ampwatch.schemas.avro.Release;
import io.ampwatch.schemas.avro.SystemState;
import org.jspecify.annotations.Nullable;

/**
 * What a release of Teradata understands, as far as remedies depend on it.
 *
 * @param skewLimits SKEW in a MODIFY statement, from 16.10
 * @param hotAmpSpool ReqHotAmpSpool in MonitorSession, from 16.00
 */
public record ReleaseFeatures(boolean skewLimits, boolean hotAmpSpool) {
    /** A system whose release is unknown is taken to be recent. */
    public static ReleaseFeatures of(@Nullable SystemState system) {
        Release release = system == null ? null : system.getRelease();
        int number = release == null ? Integer.MAX_VALUE : 100 * release.getMajor() + release.getMinor();
        return new ReleaseFeatures(number >= 1610, number >= 1600);
    }

    /** The columns of MonitorSession that show a session's spool. */
    public String spoolColumns() {
        return hotAmpSpool ? "ReqSpool, ReqHotAmpSpool, ReqHotAmpSpoolId" : "ReqSpool";
    }

    /** The one of them that best finds a runaway query. */
    public String spoolOrder() {
        return hotAmpSpool ? "ReqHotAmpSpool" : "ReqSpool";
    }
}
