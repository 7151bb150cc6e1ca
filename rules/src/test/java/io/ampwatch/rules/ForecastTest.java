package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static io.ampwatch.rules.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import java.time.Duration;
import java.util.function.IntToDoubleFunction;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForecastTest {
    private static final int DAY = 24 * 60;

    /** Each of the two AMPs may hold 1000 MB. */
    private final Timeline space = new Timeline(2000 * MB, 2, 0, 0);

    private void play(int from, int to, IntToDoubleFunction share) {
        space.play(from, to, 5, share);
    }

    @Test
    void aLoadThatFillsItInHalfAnHourPagesAQuarterOfAnHourAhead() {
        play(0, 75, minute -> 0.1 + 0.03 * Math.max(0, minute - 60));

        assertThat(space.story("space-limit")).containsExactly("75 firing critical skew forecast");
        assertThat(space.of("space-limit").get(0).getSummary())
                .isEqualTo(
                        "Sales perm on prod: out of room in about 15 minutes (2026-03-02 01:30 UTC). "
                                + "It is not known to stop or be purged. AMP 0 is at 55% (550 MB of 1 GB), the total at 27% (550 MB of 2 GB). Cause: skew.");
    }

    @Test
    void growthOverWeeksIsEstimatedEarlyWarnsADayAheadAndPagesTwoHoursAhead() {
        IntToDoubleFunction share = minute -> 0.5 + 0.5 * minute / (50 * DAY);
        play(0, 30 * DAY, share);
        assertThat(space.status.getForecast().getFullAt()).isBetween(time(49 * DAY + 1380), time(50 * DAY + 60));
        assertThat(space.of("space-limit")).isEmpty();

        play(30 * DAY + 5, 50 * DAY - 5, share);
        Alert warning = space.of("space-limit").stream()
                .filter(alert -> alert.getReasons().contains("forecast"))
                .findFirst()
                .orElseThrow();
        assertThat(warning.getSeverity()).isEqualTo(Severity.WARNING);
        assertThat(warning.getSampledAt()).isBetween(time(49 * DAY - 10), time(49 * DAY + 10));
        assertThat(Duration.between(
                        space.status.getForecast().getActBy(),
                        space.status.getForecast().getFullAt()))
                .isEqualTo(Duration.ofHours(2));
        // The last 0.1% of room lasts 144 minutes, so the page for that comes first.
        assertThat(space.pages())
                .singleElement()
                .satisfies(page -> assertThat(50 * DAY - page).isBetween(135L, 144L));
    }

    @Test
    void aStepIsNoTrendEvenOnTopOfOne() {
        play(0, 2 * DAY, minute -> 0.3 + 0.01 * minute / DAY + (minute > DAY ? 0.55 : 0));

        assertThat(space.of("space-limit")).isEmpty();
    }

    @Test
    void hourlyBatchesPageOneOrTwoBatchesAhead() {
        play(0, 295, minute -> 0.1 + 0.2 * (minute / 60));

        assertThat(space.pages()).singleElement().isIn(180L, 240L);
    }

    @Test
    void twoBatchesPageOnlyIfAThirdWouldNotFit() {
        play(0, 200, minute -> minute < 60 ? 0 : minute < 90 ? 0.3 : 0.6);
        assertThat(space.pages()).isEmpty();

        play(205, 600, minute -> minute < 400 ? 0.3 : minute < 430 ? 0.55 : 0.8);
        assertThat(space.pages()).containsExactly(430L);
    }

    @Test
    void newAmpsAreNoGrowthAndTheTotalsTrendSurvivesThem() {
        for (int minute = 0; minute < 60; minute += 5) {
            space.at(minute, 10 * MB * minute, 10 * MB * minute);
        }
        space.settings.setAmps(3);
        space.at(60, 400 * MB, 400 * MB, 400 * MB);

        assertThat(space.status.getForecast().getFullAt()).isBetween(time(99), time(101));
        assertThat(space.of("space-limit")).extracting(Alert::getCause).containsOnly(Cause.FULL);
    }

    @Test
    void aLoadThatEndsShortResolves() {
        play(0, 600, minute -> Math.min(0.8, minute / 100.0));

        assertThat(space.story("space-limit")).last().asString().contains("resolved");
        assertThat(space.status.getForecast()).isNull();
    }

    @Test
    void aBurstThatIsFallingDoesNotPage() {
        double[] burst = {0.4, 0.25, 0.45, 0.62, 0.6, 0.25};
        play(0, 120, minute -> minute >= 60 && minute < 90 ? burst[(minute - 60) / 5] : 0.05);

        assertThat(space.of("space-limit")).isEmpty();
    }

    @Test
    void spikesThatHappenToGetHigherAreNoGrowth() {
        play(0, 300, minute -> minute % 60 == 0 ? 0.1 + 0.15 * minute / 60 : 0.05);

        assertThat(space.of("space-limit")).isEmpty();
    }

    @Test
    void aBatchPagesIfTheNextWouldNotFitHoweverFarOffThatIs() {
        play(0, 295, minute -> 0.02 + 0.2 * (minute / 60));

        assertThat(space.pages()).containsExactly(240L);
    }

    @ParameterizedTest
    @ValueSource(ints = {12 * 60, DAY, 7 * DAY})
    void sparseSamplesWarnThreeSamplesAheadAndPageOnTheLast(int interval) {
        space.play(0, 99 * interval, interval, minute -> (minute / interval + 0.5) / 100);

        assertThat(space.of("space-limit"))
                .filteredOn(alert -> alert.getReasons().contains("forecast"))
                .first()
                .extracting(Alert::getSampledAt)
                .isEqualTo(time(97 * interval));
        assertThat(space.pages()).containsExactly(99L * interval);
    }

    @Test
    void oneGapInFrequentSamplesDoesNotBringThePageForward() {
        IntToDoubleFunction share = minute -> minute / (5.0 * DAY);
        play(0, 3 * DAY, share);
        play(4 * DAY + 18 * 60, 4 * DAY + 19 * 60, share);

        assertThat(space.pages()).isEmpty();
    }

    @Property(seed = "6", tries = 500, edgeCases = EdgeCasesMode.NONE)
    void theRemedyLeavesRoomForTheGrowth(
            @ForAll @IntRange(min = 4, max = 60) int samples,
            @ForAll @IntRange(max = 100) int othersPercent,
            @ForAll @IntRange(max = 150) int skew,
            @ForAll @IntRange(max = 20) int softLimit) {
        Timeline growing = new Timeline(3000 * MB, 3, skew, softLimit);
        int minute = 0;
        long hottest = 0;
        for (; growing.status == null || growing.status.getFill() < 0.8; minute += 5) {
            hottest += 1000 * MB / samples;
            growing.at(minute, hottest, hottest / 100 * othersPercent, 0);
        }
        RemedyTest.apply(growing.watch.firing(growing.spaces.all().get(0)).get(0), growing);
        hottest += 1000 * MB / samples;
        growing.at(minute, hottest, hottest / 100 * othersPercent, 0);

        assertThat(growing.story("space-limit")).last().asString().contains("resolved");
    }
}
