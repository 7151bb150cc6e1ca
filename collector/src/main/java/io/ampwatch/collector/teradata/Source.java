package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.names.NamePattern;
import java.time.ZoneId;

/**
 * One Teradata system to poll.
 *
 * @param zone of times that Teradata gives without one
 */
public record Source(
        String system,
        ZoneId zone,
        NamePattern batchUsers,
        int softLimitPercent,
        boolean samplesAllAmps,
        TeradataSettings settings) {}
