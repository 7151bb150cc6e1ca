package io.ampwatch.transport.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.refusals.BadRecord;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class SkippedRecordsTest {
    private final SkippedRecords skipped = new SkippedRecords();
    private long offset;

    /** An empty value cannot be decoded, and neither can a tombstone. */
    private void read(String key, byte[] value) {
        skipped.around(record -> {
                    if (record.value() == null || record.value().length == 0) {
                        throw new BadRecord("the value is empty");
                    }
                })
                .accept(new ConsumerRecord<>("t", 0, offset++, key, value));
    }

    @Test
    void aKeyCountsUntilALaterRecordOrATombstoneMendsIt() {
        read("good", new byte[1]);
        Stream.of("a", "b", "b").forEach(key -> read(key, new byte[0]));
        assertThat(skipped.problems())
                .containsExactly(
                        Map.entry("t", "2 records of t cannot be read (key \"a\", offset 1: the value is empty)"));

        read("a", new byte[1]);
        read("b", null);
        assertThat(skipped.problems()).isEmpty();
    }

    @Test
    void aTopicWithMoreThanCanBeNotedNeverPassesForMended() {
        IntStream.range(0, 1001).forEach(key -> read("k" + key, new byte[0]));
        IntStream.range(0, 1000).forEach(key -> read("k" + key, new byte[1]));

        assertThat(skipped.problems().get("t")).startsWith("at least 1,000 records");
    }
}
