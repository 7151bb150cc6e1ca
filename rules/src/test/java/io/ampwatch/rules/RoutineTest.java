package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static io.ampwatch.rules.Timeline.time;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.SampledDays;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the forecast learns of a space, and what its alerts then say. */
class RoutineTest {
    private static final int DAY = 24 * 60;
    private static final int WEEK = 7 * DAY;

    /** Each of the two AMPs may hold 1000 MB. */
    private final Timeline space = new Timeline(2000 * MB, 2, 0, 0);

    private void play(int from, int to, IntToDoubleFunction share) {
        space.play(from, to, 5, share);
    }

    private List<Alert> forecasts() {
        return space.of("space-limit").stream()
                .filter(alert -> alert.getState() == AlertState.FIRING
                        && alert.getReasons().contains("forecast"))
                .toList();
    }

    /** Of the latest forecast that began or became graver. */
    private String summary() {
        return forecasts().stream()
                .filter(alert -> alert.getAt().equals(alert.getSampledAt()))
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .getSummary();
    }

    /** Rises by 1% a minute from 01:00, for so many minutes, and is deleted at 06:00. */
    private static double nightly(int minute, int minutes) {
        int time = minute % DAY;
        return time < 60 || time >= 360 ? 0 : Math.min(time - 60, minutes) / 100.0;
    }

    /** Grows without a pause from 10% to 95%, and is purged at the end of each period. */
    private static double purged(int minute, int period) {
        return 0.1 + 0.85 * (minute % period) / period;
    }

    /** Three rising samples from the given minute, and then none. */
    private static double burst(int minute, int start, double top) {
        return minute > start && minute <= start + 15 ? top * (minute - start) / 15 : 0;
    }

    @Test
    void aNightlyClimbIsLearnedButNotAnOvershoot() {
        play(0, 5 * DAY, minute -> nightly(minute, 80));
        assertThat(space.pages())
                .singleElement()
                .satisfies(page -> assertThat(page).isLessThan(DAY));

        play(5 * DAY + 5, 5 * DAY + 155, minute -> nightly(minute, 100));
        assertThat(space.pages()).endsWith(5L * DAY + 145).hasSize(2);
        assertThat(summary()).contains("It normally stops at 80%.");
    }

    @Test
    void aNightlyLoadThatLevelsOffWithinOneBatchOfTheLimitIsLearned() {
        play(0, 5 * DAY, minute -> nightly(minute - minute % 20, 85));

        assertThat(space.pages())
                .singleElement()
                .satisfies(page -> assertThat(page).isLessThan(DAY));
    }

    @Test
    void aWeeklyClimbIsLearned() {
        play(0, 22 * DAY, minute -> nightly(minute, minute / DAY % 7 == 0 ? 85 : 30));

        assertThat(space.pages()).hasSize(1);
    }

    @Test
    void theUsualClimbPagesWhenItNoLongerFits() {
        play(0, 2 * DAY, minute -> nightly(minute, 70));
        space.settings.setLimitBytes(1300 * MB);
        play(2 * DAY + 5, 2 * DAY + 120, minute -> nightly(minute, 70));

        assertThat(space.pages()).containsExactly(2L * DAY + 100);
        assertThat(summary()).contains("Its usual climb would end at 107%.");
    }

    @Test
    void aClimbThatWasRolledBackAtTheLimitExcusesNothing() {
        play(0, 3 * DAY, minute -> nightly(minute, 300) >= 1 ? 0 : 1.01 * nightly(minute, 300));

        assertThat(space.pages()).containsExactly(135L, DAY + 135L, 2 * DAY + 135L);
        assertThat(summary()).contains("Its usual climb would end at 95%, too near the limit.");
    }

    @Test
    void dbcHasNoRoutine() {
        space.settings.setDatabase("dbc");
        play(0, 3 * DAY, minute -> nightly(minute, 80));

        assertThat(space.pages()).hasSize(3);
        assertThat(summary()).contains("No growth of DBC counts as routine.");
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "10, 1"})
    void aSlightOvershootPagesOnlyIfTheLoadHasOftenStoppedShortOfIt(int nights, int pages) {
        play(0, (nights + 1) * DAY, minute -> nightly(minute, minute / DAY < nights ? 84 : 88));

        assertThat(space.pages()).filteredOn(page -> page > DAY).hasSize(pages);
    }

    @Test
    void aLoadAtEachMonthsEndIsLearned() {
        play(0, 62 * DAY, minute -> nightly(minute, minute / DAY == 29 || minute / DAY == 59 ? 85 : 30));

        assertThat(space.pages())
                .singleElement()
                .satisfies(page -> assertThat(page / DAY).isEqualTo(29));
    }

    @Test
    void aClimbIsForgottenAfterFiveWeeks() {
        play(0, 41 * DAY, minute -> nightly(minute, minute / DAY % 40 == 0 ? 85 : 30));

        assertThat(space.pages()).hasSize(2);
    }

    @Test
    void aLoadThatGrowsByTheNightPagesBeforeTheNightOnWhichItFails() {
        play(0, 20 * DAY, minute -> nightly(minute, 80) * (1 + 0.0125 * (minute / DAY)));

        assertThat(space.pages()).map(page -> page / DAY).contains(19L).doesNotContain(1L, 5L, 10L);
    }

    @Test
    void theUsualLoadPagesEarlyWhenItStartsFromAFullerSpace() {
        play(0, 5 * DAY + 95, minute -> nightly(minute, 50) + (minute > 2 * DAY + 600 ? 0.52 : 0));

        assertThat(space.pages()).contains(5L * DAY + 85);
    }

    @Test
    void aStepThatStaysIsNoClimbThatCameToNothing() {
        play(0, 3 * DAY + 30, minute -> (minute > DAY ? 0.45 : 0.05) + Math.max(0, minute - 3 * DAY) / 90.0);

        assertThat(space.pages()).containsExactly(3L * DAY + 25);
    }

    @Test
    void aSpaceThatIsKnownForSpikesGetsLeewayForABurstButNotForALoad() {
        play(0, 2 * DAY, minute -> burst(minute, 60, 0.45) + burst(minute, DAY + 60, 0.7));
        assertThat(space.pages()).containsExactly(75L);

        play(2 * DAY + 5, 2 * DAY + 95, minute -> (minute - 2 * DAY) / 100.0);
        assertThat(space.pages()).containsExactly(75L, 2L * DAY + 85);
    }

    @Test
    void aSpaceWhoseLoadsLevelOffGetsNoLeewayForABurst() {
        play(0, 8 * DAY, minute -> nightly(minute, 35) + burst(minute, WEEK + 600, 0.5));

        assertThat(space.pages()).containsExactly(WEEK + 615L);
    }

    @Test
    void aDayLongClimbIsLearnedFromItsFirstPurge() {
        play(0, 10 * DAY, minute -> purged(minute, DAY));

        assertThat(space.pages()).hasSize(1);
        assertThat(forecasts()).allMatch(alert -> alert.getSampledAt().isBefore(time(DAY + 30)));
    }

    @Test
    void aPurgeThatFailsPagesWhileThereIsTime() {
        play(0, 4 * DAY + 80, minute -> purged(minute, DAY) + (minute >= 4 * DAY ? 0.85 : 0));

        assertThat(space.pages()).hasSize(2).last().isEqualTo(4L * DAY + 60);
        assertThat(summary()).contains("The purge that was due by 2026-03-06 00:00 UTC has not come.");
    }

    @Test
    void aDayThatWouldFillItBeforeThePurgePagesTwoHoursAhead() {
        play(0, 3 * DAY + 1140, minute -> purged(minute, DAY) * (minute >= 3 * DAY ? 1.2 : 1));

        assertThat(space.pages()).hasSize(2).last().isEqualTo(3L * DAY + 1125);
        assertThat(summary()).contains("Its next purge is due by 2026-03-06 00:00 UTC, too late to wait for.");
    }

    @Test
    void aWeeklyPurgeIsWaitedForAndNotExpectedDaily() {
        space.play(0, 3 * WEEK, 30, minute -> purged(minute, WEEK));
        assertThat(forecasts())
                .isNotEmpty()
                .allMatch(alert -> !alert.getSampledAt().isAfter(time(WEEK + 60)));

        space.play(3 * WEEK + 30, 3 * WEEK + 3 * DAY, 30, minute -> 0.1 + 0.25 * (minute - 3 * WEEK) / DAY);
        assertThat(space.current.get("space-limit").getSummary()).contains("due by 2026-03-30 00:00 UTC");
    }

    @Test
    void aPurgeOnEachMonthsLastDayIsWaitedForWhateverTheMonthsLength() {
        int[] purged = {0};
        space.play(0, 130 * DAY, 60, minute -> {
            if (time(minute + 120).atZone(ZoneOffset.UTC).getDayOfMonth() == 1 && minute % DAY == 22 * 60) {
                purged[0] = minute;
            }
            return 0.05 + 0.03 * (minute - purged[0]) / DAY;
        });

        assertThat(forecasts()).allMatch(alert -> alert.getSampledAt().isBefore(time(31 * DAY)));
    }

    @Test
    void anEvenLoadIsStillKnownOnMoreAmps() {
        for (int minute = 0; minute < 2 * DAY; minute += 5) {
            long bytes = Math.round(1000 * MB * nightly(minute, 80));
            space.settings.setAmps(minute < DAY ? 2 : 4);
            space.at(
                    minute,
                    minute < DAY ? new long[] {bytes, bytes} : new long[] {bytes / 2, bytes / 2, bytes / 2, bytes / 2});
        }

        assertThat(space.pages())
                .singleElement()
                .satisfies(page -> assertThat(page).isLessThan(DAY));
    }

    /** That release stored the state after three such nights, and the file must never change. */
    @Test
    void whatTheFirstReleaseLearnedStillCounts() throws IOException {
        try (InputStream file = getClass().getResourceAsStream("/learned-by-0.1.0.base64")) {
            SpaceState stored = AvroSerde.of(SpaceState.class)
                    .decode(Base64.getMimeDecoder().decode(new String(file.readAllBytes(), US_ASCII)));
            space.spaces.put(Names.spaceKey(stored.getStatus()), stored);
        }
        play(3 * DAY + 5, 3 * DAY + 155, minute -> nightly(minute, 100));

        assertThat(space.pages()).containsExactly(3L * DAY + 145);
        assertThat(summary()).contains("It normally stops at 80%.");
    }

    @Test
    void nothingIsStoredOfASpaceThatNeverChangesOrIsForgotten() {
        play(0, 3 * DAY, minute -> 0.5);
        assertThat(space.stores.extremes().first("", 1)).isEmpty();

        play(3 * DAY + 5, 4 * DAY, minute -> 0.6);
        assertThat(space.stores.extremes().first("", 1)).hasSize(1);

        space.send(
                4 * DAY,
                Forget.newBuilder().setRequest("r").setDatabase("Sales").build());
        assertThat(space.stores.extremes().first("", 1)).isEmpty();
    }

    @Test
    void whatIsRememberedStaysSmall() {
        Random random = new Random(1);
        play(0, 200 * DAY, minute -> nightly(minute, 50) + 0.1 * (minute % 700) / 700 + random.nextDouble(0.01));

        assertThat(AvroSerde.of(SpaceState.class).encode(space.spaces.all().get(0)).length)
                .isLessThan(2500);
        assertThat(AvroSerde.of(SampledDays.class)
                        .encode(space.stores.extremes().first("", 1).get(0))
                        .length)
                .isLessThan(2600);
    }
}
