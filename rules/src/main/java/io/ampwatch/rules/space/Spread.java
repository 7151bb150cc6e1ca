package io.ampwatch.rules.space;

import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Longs;
import java.util.List;

/** How a space's bytes lie on the AMPs, reduced to what the rules judge. */
public record Spread(int amps, int missingAmps, int hottestAmp, long hottestBytes, long totalBytes) {
    /** The bytes are in the order of the sample's AMPs. */
    public static Spread of(SpaceSample sample, List<Long> figures) {
        long[] bytes = Longs.of(figures);
        long total = 0;
        long most = -1;
        int hottest = 0;
        for (int i = 0; i < bytes.length; i++) {
            long held = bytes[i];
            total += held;
            if (held > most) {
                most = held;
                hottest = i;
            }
        }
        return new Spread(sample.getAmps(), sample.getAmps() - bytes.length, vproc(sample, hottest), most, total);
    }

    public static int vproc(SpaceSample sample, int index) {
        List<Integer> vprocs = sample.getVprocs();
        return vprocs == null ? index : vprocs.get(index);
    }
}
