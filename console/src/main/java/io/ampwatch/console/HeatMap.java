package io.ampwatch.console;

import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.nio.FloatBuffer;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Spaces by AMPs. A cell is the fullest of its AMPs, so that one hot AMP among thousands still shows. */
final class HeatMap {
    private static final int MOST_COLUMNS = 100;

    private HeatMap() {}

    static int ampsPerCell(int amps) {
        return (amps + MOST_COLUMNS - 1) / MOST_COLUMNS;
    }

    /** In percent of the AMP limit, rounded down. */
    static List<Integer> cells(SpaceStatus space, SpacePicture picture) {
        List<Long> amps = ampBytes(picture);
        int width = ampsPerCell(amps.size());
        return IntStream.iterate(0, from -> from < amps.size(), from -> from + width)
                .mapToObj(from -> Collections.max(amps.subList(from, Math.min(amps.size(), from + width))))
                .map(bytes -> (int) (100.0 * bytes.floatValue() / Math.max(1f, (float) space.getAmpLimitBytes())))
                .toList();
    }

    static List<Long> ampBytes(SpacePicture picture) {
        FloatBuffer floats = picture.getAmpBytes().asFloatBuffer();
        return IntStream.range(0, floats.limit())
                .mapToObj(i -> (long) floats.get(i))
                .toList();
    }
}
