package io.ampwatch.collector.exports.spaces;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.SampleBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleSortTest {
    private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    private static final int DATABASES = 1000;

    @TempDir
    Path scratch;

    /** With a holder, 150,000 samples are more than memory holds. */
    @Test
    void shuffledRowsThatReachTheDiskGiveTheirSamplesInOrder() throws IOException {
        List<SpaceSample> samples = IntStream.range(0, 150_000)
                .mapToObj(number -> sample(number, 2))
                .toList();
        List<SpaceRow> rows =
                new ArrayList<>(samples.stream().flatMap(SampleSortTest::rows).toList());
        Collections.shuffle(rows, new Random(1));
        assertThat(sorted(rows)).isEqualTo(samples);
    }

    @Test
    void rowsThatAreRepeatedPastTheSizeOfAPackCountOnce() throws IOException {
        SpaceSample sample = sample(0, Contract.MAX_AMPS);
        assertThat(sorted(Stream.of(sample, sample, sample)
                        .flatMap(SampleSortTest::rows)
                        .toList()))
                .containsExactly(sample);
    }

    private List<SpaceSample> sorted(List<SpaceRow> rows) throws IOException {
        List<SpaceSample> samples = new ArrayList<>();
        try (SampleSort sort = new SampleSort(List.of("file"), scratch)) {
            rows.forEach(sort::add);
            sort.drainTo(new SpaceRounds("prod", new ConflictCauses(ZoneOffset.UTC), event -> {
                if (event.getEvent() instanceof SpaceSample sample) {
                    samples.add(sample);
                }
            }));
        }
        return samples;
    }

    private static SpaceSample sample(int number, int amps) {
        List<Long> used = LongStream.range(0, amps)
                .map(amp -> 1_000_000L * number + amp)
                .boxed()
                .toList();
        return new SpaceSample(
                "DB_" + (DATABASES + number % DATABASES),
                SpaceKind.SPOOL,
                START.plusSeconds(number / DATABASES),
                amps,
                5_000_000_000L * amps,
                7_000_000_000L * amps,
                number % 2 == 0 ? Contract.UNKNOWN_SKEW : 20,
                used,
                number % 3 == 0 ? null : used.stream().map(bytes -> 2 * bytes).toList(),
                null,
                new Holder(HolderKind.USER, "BATCH", "OWNER_" + number % 7, 9L));
    }

    private static Stream<SpaceRow> rows(SpaceSample sample) {
        List<Long> peaks = sample.getPeakBytes();
        SpaceRow.Shared shared = new SpaceRow.Shared(
                sample.getSampledAt(), sample.getDatabase(), sample.getKind(), sample.getHolder(), "file");
        return IntStream.range(0, sample.getAmps())
                .mapToObj(amp -> new SpaceRow(
                        shared,
                        1,
                        amp,
                        sample.getLimitBytes() / sample.getAmps(),
                        sample.getProfileLimitBytes() / sample.getAmps(),
                        sample.getSkewPercent(),
                        sample.getUsedBytes().get(amp),
                        peaks == null ? SampleBuilder.NO_PEAK : peaks.get(amp)));
    }
}
