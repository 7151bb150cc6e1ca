package io.ampwatch.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.schemas.avro.Position;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CompressedStoreTest {
    private final Random random = new Random(1);

    @Test
    void itAnswersAsAPlainStoreDoesWhileMostOfItsPagesAreCompressed() {
        Store<byte[]> plain = new MemoryStore<>();
        Store<byte[]> compressed = new CompressedStore(2);
        for (int step = 0; step < 5000; step++) {
            String key = key();
            byte[] value = new byte[random.nextInt(20)];
            random.nextBytes(value);
            for (Store<byte[]> store : List.of(plain, compressed)) {
                if (step % 4 == 3) {
                    store.delete(key);
                } else {
                    store.put(key, value);
                }
            }

            String from = key();
            String prefix = from.substring(0, random.nextInt(3));
            int count = random.nextInt(80);
            assertThat(compressed.get(from)).isEqualTo(plain.get(from));
            assertThat(compressed.range(prefix, from, count))
                    .containsExactlyElementsOf(plain.range(prefix, from, count));
        }
        assertThat(compressed.first("", Integer.MAX_VALUE)).hasSizeGreaterThan(500);
    }

    @Test
    void aGrowingStoreKeepsEveryValueWhenItBeginsToPackThem() {
        Store<Position> store = new GrowingStore<>(Position.class);
        List<Position> values = LongStream.range(10_000, 10_010 + GrowingStore.MOST_OBJECTS)
                .mapToObj(offset -> new Position(offset, Instant.EPOCH))
                .toList();

        values.forEach(value -> store.put("" + value.getOffset(), value));

        assertThat(store.first("", Integer.MAX_VALUE)).isEqualTo(values);
    }

    private String key() {
        return "ä" + random.nextInt(1000);
    }
}
