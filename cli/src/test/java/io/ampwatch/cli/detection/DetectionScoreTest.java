package io.ampwatch.cli.detection;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The score of docs/forecast.md. The system properties choose a longer run, or other seeds or intervals. */
class DetectionScoreTest {
    private static final int FIRST_SEED = Integer.getInteger("detection.firstSeed", 1);
    private static final int SEEDS = Integer.getInteger("detection.seeds", 1);
    private static final int INTERVAL_MINUTES = Integer.getInteger("detection.intervalMinutes", 5);
    private static final int COPIES = 6;

    @Test
    void pagesComeBeforeAbortsAndRarelyOtherwise() {
        Map<Story, Score> scores = new EnumMap<>(Story.class);
        scores.putAll(Stream.of(Story.values()).parallel().collect(toMap(story -> story, DetectionScoreTest::score)));
        Score all = scores.values().stream().reduce(Score.NONE, Score::plus);
        scores.forEach((story, score) -> System.out.printf("%-26s %s%n", story, score));
        System.out.printf("%-26s %s%n", "ALL (simulated)", all);

        boolean frequent = INTERVAL_MINUTES <= 5;
        // One seed has only 60 aborts, so chance moves its shares by a few points.
        double chance = SEEDS < 10 ? 0.05 : 0;
        assertThat(all.aborts()).isGreaterThanOrEqualTo(10 * COPIES * SEEDS);
        assertThat((double) all.warned() / all.aborts()).isGreaterThanOrEqualTo((frequent ? 0.95 : 0.85) - chance);
        assertThat((double) all.falsePages() / all.pages()).isLessThanOrEqualTo((frequent ? 0.05 : 0.10) + chance);
    }

    private static Score score(Story story) {
        return IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
                .mapToObj(seed -> Score.of(story, seed, COPIES, INTERVAL_MINUTES))
                .reduce(Score.NONE, Score::plus);
    }
}
