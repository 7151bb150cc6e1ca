package io.ampwatch.collector.exports.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskSortTest {
    private static final int ROWS_IN_MEMORY = 100;
    private static final Comparator<Integer> BY_LAST_DIGIT = Comparator.comparing(row -> row % 10);

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, ROWS_IN_MEMORY, ROWS_IN_MEMORY + 1, 303, 2345})
    void rowsComeInOrderAndEqualOnesAsTheyWereAdded(int count) throws IOException {
        List<Integer> rows = new Random(count).ints(count, 0, 1_000_000).boxed().toList();
        List<Integer> sorted = new ArrayList<>();
        try (DiskSort<Integer> sort = new DiskSort<>(new Heavy(), BY_LAST_DIGIT, scratch)) {
            rows.forEach(sort::add);
            sort.sorted().forEachRemaining(sorted::add);
        }
        assertThat(sorted).isEqualTo(rows.stream().sorted(BY_LAST_DIGIT).toList());
        assertThat(scratch).isEmptyDirectory();
    }

    /** Few of its rows fill the memory. */
    private static final class Heavy implements DiskSort.Codec<Integer> {
        @Override
        public void write(Integer row, BinaryEncoder out) throws IOException {
            out.writeInt(row);
        }

        @Override
        public Integer read(BinaryDecoder in) throws IOException {
            return in.readInt();
        }

        @Override
        public int bytes(Integer row) {
            return (int) (DiskSort.MEMORY_BYTES / ROWS_IN_MEMORY);
        }
    }
}
