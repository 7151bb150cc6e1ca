package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static io.ampwatch.rules.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.encoding.AvroSerde;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ForecastTest {
    private static final int DAY = 24 * 60;

    /** Each of the two AMPs may hold 1000 MB. */
    private final Timeline space = new Timeline(2000 * MB, 2, 0, 0);

    /** The first AMP's share of its limit, every five minutes from one minute up to another. */
    private void play(int from, int to, IntToDoubleFunction share) {
        for (int minute = from; minute <= to; minute += 5) {
            space.at(minute, Math.round(1000 * MB * share.applyAsDouble(minute)), 0);
        }
    }

    private List<Long> pages() {
        return space.of("space-limit").stream()
                .filter(alert -> alert.getState() == AlertState.FIRING && alert.getSeverity() == Severity.CRITICAL)
                .map(alert -> Duration.between(time(0), alert.getAt()).toMinutes())
                .distinct()
                .toList();
    }

    /** Rises by 1% a minute from 01:00, for so many minutes, and is deleted at 06:00. */
    private static double nightly(int minute, int minutes) {
        int time = minute % DAY;
        return time < 60 || time >= 360 ? 0 : Math.min(time - 60, minutes) / 100.0;
    }

    @Test
    void aLoadThatFillsItInHalfAnHourPagesAQuarterOfAnHourAhead() {
        play(0, 75, minute -> 0.1 + 0.03 * Math.max(0, minute - 60));

        assertThat(space.story("space-limit")).containsExactly("75 firing critical skew forecast");
        assertThat(space.of("space-limit").get(0).getSummary())
                .isEqualTo(
                        "Sales perm on prod: out of room in about 15 minutes (2026-03-02 01:30 UTC). AMP 0 is at 55% "
                                + "(550 MB of 1 GB), the total at 27% (550 MB of 2 GB). Cause: skew.");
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
        assertThat(pages())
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

        assertThat(pages()).singleElement().isIn(180L, 240L);
    }

    @Test
    void twoBatchesPageOnlyIfAThirdWouldNotFit() {
        play(0, 200, minute -> minute < 60 ? 0 : minute < 90 ? 0.3 : 0.6);
        assertThat(pages()).isEmpty();

        play(205, 600, minute -> minute < 400 ? 0.3 : minute < 430 ? 0.55 : 0.8);
        assertThat(pages()).containsExactly(430L);
    }

    @Test
    void aNightlyClimbIsLearnedButNotAnOvershoot() {
        play(0, 5 * DAY, minute -> nightly(minute, 80));
        assertThat(pages()).singleElement().satisfies(page -> assertThat(page).isLessThan(DAY));

        play(5 * DAY + 5, 5 * DAY + 155, minute -> nightly(minute, 100));
        assertThat(pages()).endsWith(5L * DAY + 145).hasSize(2);
    }

    @Test
    void aNightlyLoadThatLevelsOffWithinOneBatchOfTheLimitIsLearned() {
        play(0, 5 * DAY, minute -> nightly(minute - minute % 20, 85));

        assertThat(pages()).singleElement().satisfies(page -> assertThat(page).isLessThan(DAY));
    }

    @Test
    void aWeeklyClimbIsLearned() {
        play(0, 22 * DAY, minute -> nightly(minute, minute / DAY % 7 == 0 ? 85 : 30));

        assertThat(pages()).hasSize(1);
    }

    @Test
    void theUsualClimbPagesWhenItNoLongerFits() {
        play(0, 2 * DAY, minute -> nightly(minute, 70));
        space.settings.setLimitBytes(1300 * MB);
        play(2 * DAY + 5, 2 * DAY + 120, minute -> nightly(minute, 70));

        assertThat(pages()).containsExactly(2L * DAY + 100);
    }

    @Test
    void aClimbThatWasRolledBackAtTheLimitExcusesNothing() {
        play(0, 3 * DAY, minute -> nightly(minute, 300) >= 1 ? 0 : 1.01 * nightly(minute, 300));

        assertThat(pages()).containsExactly(135L, DAY + 135L, 2 * DAY + 135L);
    }

    @Test
    void dbcHasNoRoutine() {
        space.settings.setDatabase("dbc");
        play(0, 3 * DAY, minute -> nightly(minute, 80));

        assertThat(pages()).hasSize(3);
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
        play(0, 600, minute -> nightly(Math.min(minute, 300), 80));

        assertThat(space.story("space-limit")).last().asString().contains("resolved");
        assertThat(space.status.getForecast()).isNull();
    }

    @Test
    void whatIsRememberedStaysSmall() {
        Random random = new Random(1);
        play(0, 200 * DAY, minute -> nightly(minute, 50) + 0.1 * (minute % 700) / 700 + random.nextDouble(0.01));

        assertThat(AvroSerde.of(SpaceState.class).encode(space.spaces.all().get(0)).length)
                .isLessThan(3000);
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
