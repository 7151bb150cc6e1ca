package io.ampwatch.collector.teradata.feeds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private record Run(double share, int ofAll, int rounds) {}

    private static Run play(long allMillis, long watchMillis) {
        SpaceSchedule schedule = new SpaceSchedule();
        long spent = 0;
        long elapsed = 0;
        int ofAll = 0;
        int rounds = 20_000;
        for (int round = 0; round < rounds; round++) {
            long cost = schedule.allIsDue() ? allMillis : watchMillis;
            ofAll += schedule.allIsDue() ? 1 : 0;
            spent += cost;
            elapsed += Math.max(
                    cost, schedule.after(Duration.ofMillis(cost), 0.05, MINUTE).toMillis());
        }
        return new Run((double) spent / elapsed, ofAll, rounds);
    }

    @Property(tries = 40, seed = "51")
    void whateverRoundsCostTheBudgetHoldsAndAllSpacesGetTheirTurn(
            @ForAll @IntRange(min = 1, max = 200_000) int allMillis,
            @ForAll @IntRange(min = 0, max = 100) int watchPercent) {
        Run run = play(allMillis, (long) allMillis * watchPercent / 100);
        assertThat(run.share()).isLessThan(0.0505);
        assertThat(run.ofAll()).isGreaterThan(100);
    }

    @Test
    void allSpacesAreReadEachMinuteWhereThatFitsAndElseTheWatchListIs() {
        assertThat(play(3000, 100).ofAll()).isEqualTo(20_000);
        Run large = play(27_000, 300);
        assertThat(large.rounds() / (double) large.ofAll()).isCloseTo(10, within(0.1));
    }

    @Test
    void oneSlowRoundChangesNothingButTwoSlowTheFeed() {
        Budget budget = new Budget(5);
        Feed feed = (at, session) -> Feed.Ending.NONE;
        assertThat(Stream.of(0, 30, 0, 0, 30, 30)
                        .map(seconds -> budget.interval(feed, Duration.ofSeconds(seconds), MINUTE)
                                .toMinutes()))
                .containsExactly(1L, 1L, 1L, 1L, 1L, 100L);
        assertThat(budget.leftForSpace()).isCloseTo(0.045, within(1e-9));
    }
}
