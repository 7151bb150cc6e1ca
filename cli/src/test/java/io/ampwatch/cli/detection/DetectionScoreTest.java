package io.ampwatch.cli.detection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.Map;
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
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            Score.of(seed, COPIES, INTERVAL_MINUTES).forEach((story, score) -> scores.merge(story, score, Score::plus));
        }
        Score all = scores.values().stream().reduce(Score.NONE, Score::plus);
        scores.forEach((story, score) -> System.out.printf("%-26s %s%n", story, score));
        System.out.printf("%-26s %s%n", "ALL (simulated)", all);

        assertThat(all.aborts()).isGreaterThanOrEqualTo(7 * COPIES * SEEDS);
        assertThat((double) all.warned() / all.aborts()).isGreaterThanOrEqualTo(0.90);
        assertThat((double) all.falsePages() / all.pages()).isLessThanOrEqualTo(0.15);
    }
}
