package io.ampwatch.rules;

import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.List;

/** Reduces a sample's AMPs to the few figures that the rules judge. */
final class Figures {
    private Figures() {}

    static SpaceStatus of(String system, SpaceSample sample, int softLimitPercent) {
        List<Long> used = sample.getUsedBytes();
        long total = 0;
        long most = -1;
        int hottest = 0;
        for (int amp = 0; amp < used.size(); amp++) {
            long bytes = used.get(amp);
            total += bytes;
            if (bytes > most) {
                most = bytes;
                hottest = amp;
            }
        }
        boolean profile = sample.getProfileLimitBytes() > 0;
        long limit = profile ? sample.getProfileLimitBytes() : sample.getLimitBytes();
        SpaceLimits limits = new SpaceLimits(limit, sample.getAmps(), sample.getSkewPercent(), softLimitPercent);
        List<Integer> vprocs = sample.getVprocs();
        SpaceStatus.Builder status = SpaceStatus.newBuilder()
                .setSystem(system)
                .setDatabase(sample.getDatabase())
                .setKind(sample.getKind())
                .setSampledAt(sample.getSampledAt())
                .setAmps(sample.getAmps())
                .setMissingAmps(sample.getAmps() - used.size())
                .setUsedBytes(total)
                .setLimitBytes(limit)
                .setProfileLimit(profile)
                .setSkewPercent(sample.getSkewPercent())
                .setSoftLimitPercent(softLimitPercent)
                .setGlobalLimitBytes(limits.globalHard().bytes())
                .setAmpQuotaBytes(limits.ampQuota().bytes())
                .setAmpLimitBytes(limits.ampHard().bytes())
                .setHottestAmp(vprocs == null ? hottest : vprocs.get(hottest))
                .setHottestAmpBytes(most);
        if (limit > 0) {
            status.setFill(
                    Math.max(limits.ampHard().shareOf(most), limits.globalHard().shareOf(total)));
        }
        if (used.size() == sample.getAmps()) {
            long tiedUp = most * sample.getAmps();
            status.setWastedBytes(tiedUp - total).setSkewFactor(tiedUp == 0 ? 0 : 100.0 * (tiedUp - total) / tiedUp);
        }
        return status.build();
    }
}
