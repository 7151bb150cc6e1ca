package io.ampwatch.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.nio.ByteBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeatMapTest {
    @ParameterizedTest
    @CsvSource({"1, 0, 1, 0", "100, 99, 100, 99", "101, 100, 51, 50", "16200, 162, 100, 1"})
    void oneHotAmpShowsInItsCellHoweverManyThereAre(int amps, int hot, int cells, int hotCell) {
        long limit = 123_456_789_123L;
        SpaceStatus space = new SpaceStatus();
        space.setAmpLimitBytes(limit);
        SpacePicture picture = new SpacePicture();
        picture.setAmpBytes(ByteBuffer.allocate(Float.BYTES * amps).putFloat(Float.BYTES * hot, limit));

        assertThat(HeatMap.cells(space, picture))
                .hasSize(cells)
                .containsOnlyOnce(100)
                .element(hotCell)
                .isEqualTo(100);
    }
}
