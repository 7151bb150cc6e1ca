package io.ampwatch.collector.exports.values;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What an export does not say about itself, and the command must supply.
 *
 * @param timeZone of times that name none
 * @param asOf the time of a file without a CollectedAt column
 * @param arrival when the service will get the samples, so that none is from its future; null if it never will
 */
public record ExportContext(
        String system,
        ZoneId timeZone,
        Instant asOf,
        @Nullable Instant arrival) {}
