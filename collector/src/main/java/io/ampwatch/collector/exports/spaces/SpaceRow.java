package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.AmpColumn;
import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Readings;
import io.ampwatch.schemas.contract.SampleBuilder;
import io.ampwatch.schemas.text.Quoted;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One row's figures for one kind of space, each within the range of its {@link AmpColumn}. A file has millions, so this
 * is flatter than an {@link AmpReading}.
 *
 * @param peakBytes {@link SampleBuilder#NO_PEAK} if it is not known
 */
public record SpaceRow(
        Shared shared,
        long line,
        int vproc,
        long quotaBytes,
        long profileQuotaBytes,
        int skewPercent,
        long usedBytes,
        long peakBytes) {
    /** What the rows of a sample in one file have in common. */
    public record Shared(
            Instant sampledAt,
            String database,
            SpaceKind kind,
            @Nullable Holder holder,
            String file) {}

    public FileLine place() {
        return new FileLine(shared.file(), line);
    }

    /** As one of a sample with so many AMPs. */
    public AmpReading reading(String system, int amps) {
        AmpReading amp = new AmpReading();
        amp.setSystem(system);
        amp.setDatabase(shared.database());
        amp.setKind(shared.kind());
        amp.setSampledAt(shared.sampledAt());
        amp.setHolder(shared.holder());
        amp.setAmps(amps);
        amp.setVproc(vproc);
        amp.setQuotaBytes(quotaBytes);
        amp.setProfileQuotaBytes(profileQuotaBytes);
        amp.setSkewPercent(skewPercent);
        amp.setUsedBytes(usedBytes);
        amp.setPeakBytes(peakBytes == SampleBuilder.NO_PEAK ? null : peakBytes);
        return amp;
    }

    boolean hasLimitsOf(SpaceRow other) {
        return quotaBytes == other.quotaBytes
                && profileQuotaBytes == other.profileQuotaBytes
                && Readings.agreeOnSkew(skewPercent, other.skewPercent);
    }

    boolean hasFiguresOf(SpaceRow other) {
        return hasLimitsOf(other) && usedBytes == other.usedBytes && peakBytes == other.peakBytes;
    }

    String quotedDatabase() {
        return Quoted.of(shared.database());
    }
}
