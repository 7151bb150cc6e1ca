package io.ampwatch.rules.space;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.contract.Contract;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MedianTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 5, 1000, Contract.MAX_AMP_BYTES})
    void itIsTheMiddleOfTheSortedValues(long bound) {
        Random random = new Random(bound);
        for (int count = 1; count < 300; count++) {
            long[] values = random.longs(count, 0, bound).toArray();

            long[] sorted = Arrays.stream(values).sorted().toArray();

            assertThat(Median.of(values)).isEqualTo((sorted[(count - 1) / 2] + sorted[count / 2]) / 2);
        }
    }
}
