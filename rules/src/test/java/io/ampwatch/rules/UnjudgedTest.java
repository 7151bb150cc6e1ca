package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.policy.ListedSystem;
import io.ampwatch.schemas.alerts.Blindness;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.InputLost;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnjudgedTest {
    private static final String SILENT = "telemetry-silent";
    private static final String UNJUDGED = "telemetry-unjudged";

    private final Site site = new Site();

    @Test
    void roundsOfNothingButDeadLettersAreNoSignOfLife() {
        site.rounds(0, 4, 1, "A  ", "B  ");
        Alert alert = site.current.get(SILENT);
        assertThat(alert.getSummary())
                .contains("none of it is judged", "10 records were refused", "padded with blanks");
        assertThat(Blindness.shows(alert)).isTrue();

        site.rounds(5, 5, 1, "A", "B");
        assertThat(site.story(SILENT)).containsExactly("firing critical space-feed", "resolved critical space-feed");
        assertThat(site.story(UNJUDGED)).isEmpty();
    }

    @Test
    void samplesAnHourBehindTheirRoundsEndAreNoSignOfLife() {
        site.rounds(100, 100, 1, "A");
        for (int minute = 101; minute <= 104; minute++) {
            site.clock(minute).sample(minute - 60, "A", 100).end(minute, 1);
        }

        assertThat(site.story(SILENT)).containsExactly("firing critical space-feed");
        assertThat(site.current.get(SILENT).getSummary()).contains("4 samples were ignored as old");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void endsWithoutSamplesAreNoSignOfLife(int announced) {
        IntStream.rangeClosed(0, 4).forEach(minute -> site.clock(minute).end(minute, announced));

        assertThat(site.story(SILENT)).containsExactly("firing critical space-feed");
    }

    @Test
    void aRefusedSpaceIsNamedAfterThreeRoundsAndARoundOfTheWatchListDoesNotClearThat() {
        site.rounds(0, 1, 1, "A", "B ");
        assertThat(site.story(UNJUDGED)).isEmpty();
        site.rounds(2, 2, 1, "A", "B ");
        site.clock(3).sample(3, "A", 1).send(new RoundEnd(time(3), 1, true, 60, List.of()));
        Alert alert = site.current.get(UNJUDGED);
        assertThat(alert.getSummary()).contains("1 of the 2 spaces", "such as \"B \" perm", "3 records were refused");
        assertThat(Blindness.shows(alert)).isTrue();

        site.rounds(4, 4, 1, "A", "B");
        assertThat(site.story(UNJUDGED))
                .containsExactly("firing warning space-unjudged", "resolved warning space-unjudged");
    }

    @Test
    void spacesThatNeverCameAreCountedAndNoneLooksGone() {
        site.rounds(0, 0, 1, "A", "B");
        IntStream.rangeClosed(1, 6)
                .forEach(minute -> site.clock(minute).sample(minute, "A", 1).end(minute, 2));

        assertThat(site.current.get(UNJUDGED).getSummary()).contains("1 of the 2 spaces", "never came");
        assertThat(site.spaces.all()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void redeliveredRoundsRaiseNothingEvenFromAClockThatIsAhead(int lead) {
        for (int minute = 0; minute < 12; minute++) {
            site.clock(minute).round(minute + lead, minute, "A", "B");
            for (int back = Math.min(4, minute); back >= 0; back--) {
                site.round(minute + lead - back, minute - back, "A", "B");
            }
        }

        assertThat(site.story(SILENT)).isEmpty();
        assertThat(site.story(UNJUDGED)).isEmpty();
        assertThat(site.ignored).isEqualTo(2 * (1 + 2 + 3 + 4 + 8 * 5));
    }

    @Test
    void anIgnoredDatabaseMayBeRefused() {
        site.configure(List.of(), Settings.of(Map.of("database", "SANDBOX", "ignore", true)));
        site.rounds(0, 9, 0, "A", "SANDBOX ");

        assertThat(site.alerts).isEmpty();
    }

    @Test
    void aRefusedNameLeavesTheDisksWatchedAndDroppedSpacesGoing() {
        site.rounds(0, 0, 1, "DBC", "KEPT", "Maße", "DROPPED");
        site.rounds(1, 4, 95, "DBC", "KEPT ", "Ma\uFFFDe", "NEW\u0007");

        assertThat(site.story("system-space")).containsExactly("firing critical amp-disk-full");
        assertThat(site.spaces.all())
                .extracting(space -> space.getStatus().getDatabase())
                .containsExactly("DBC", "KEPT", "Maße");
    }

    @Test
    void aRoundThatLacksSpacesIsHeldAgainstTheKnownCapacity() {
        site.rounds(0, 0, 1, "DBC", "A", "B");
        site.clock(1).sample(1, "DBC", 95).sample(1, "A", 95).end(1, 3);
        assertThat(site.story("system-space")).isEmpty();

        site.clock(2).sample(2, "DBC", 95).sample(2, "A", 180).end(2, 3);
        assertThat(site.story("system-space")).containsExactly("firing critical amp-disk-full");
    }

    @Test
    void aProducerWithoutRoundsThatIsAlwaysRefusedPagesUntilThatStops() {
        IntStream.range(0, 3).forEach(minute -> site.clock(minute).sample(minute + 60, "A", 1));
        assertThat(site.current.get(UNJUDGED).getSummary()).contains("no limit is being watched", "in the future");

        site.clock(18);
        assertThat(site.story(UNJUDGED))
                .containsExactly("firing critical space-refused", "resolved critical space-refused");
        assertThat(site.systems.all()).isEmpty();
    }

    @Test
    void regularImportsThatAreAllRefusedAreNoSignOfLife() {
        for (int minute = 0; minute <= 4; minute++) {
            site.clock(minute).sample(minute, minute == 0 ? "A" : "A ", 1);
            site.send(new RoundEnd(time(minute), 1, true, 0, List.of()));
            site.send(new ImportEnd("id", Map.of("space", time(minute)), 60, null));
        }

        assertThat(site.story(SILENT)).containsExactly("firing critical space-feed");
        assertThat(site.current.get(SILENT).getSummary()).contains("4 records were refused");
    }

    @Test
    void aPolledSystemThatNeverReportsPagesAndACollectorThatOnlyStartsDoesNotEndThat() {
        site.configure(List.of(new ListedSystem("prod", 120)));
        site.start(0).clock(7);
        assertThat(site.alerts).isEmpty();
        site.clock(8).send(new RoundEnd(time(8), 0, true, 120, List.of())).clock(9);
        assertThat(site.story(SILENT)).containsExactly("firing critical space-feed");
        assertThat(site.current.get(SILENT).getSummary()).contains("has never come");

        site.rounds(10, 10, 1, "A");
        assertThat(site.story(SILENT)).endsWith("resolved critical space-feed");
    }

    @Test
    void aListedSystemWarnsAfterAnHourAndOneFileEndsThatForGood() {
        site.configure(List.of(new ListedSystem("prod", 0)));
        site.start(0).clock(60);
        assertThat(site.alerts).isEmpty();
        site.clock(61).sample(0, "A", 1).clock(62).clock(99_999);

        assertThat(site.story(SILENT))
                .containsExactly("firing warning never-reported", "resolved warning never-reported");
    }

    @Test
    void takingASystemOutOfTheConfigurationEndsTheWait() {
        site.configure(List.of(new ListedSystem("prod", 120)));
        site.start(0).clock(8).configure(List.of());
        site.start(9);

        assertThat(site.story(SILENT)).containsExactly("firing critical space-feed", "resolved critical space-feed");
        assertThat(site.systems.all()).isEmpty();
    }

    @Test
    void afterARestartTheFirstRoundOfSpaceDoesNotFindTheSessionsSilent() {
        site.rounds(0, 0, 1, "A").send(new Sessions(time(0), 60, List.of()));
        site.start(5).round(5, 1, "A").clock(6);
        assertThat(site.story(SILENT)).isEmpty();

        site.clock(7);
        assertThat(site.story(SILENT)).containsExactly("firing warning session-feed");
    }

    @Test
    void aSweepEndsThoughEveryTickIsLost() {
        site.round(0, 0, IntStream.range(0, 4500).mapToObj(i -> "DB" + i).toArray(String[]::new));
        for (int minute = 1; minute <= 5; minute++) {
            site.now = time(minute);
            site.round(minute, 0, "DB0");
        }

        assertThat(site.spaces.all()).hasSize(1);
    }

    @Test
    void aGapFiresOnceAndForAnHour() {
        SpaceEvent gap = new SpaceEvent("amp-readings", new InputLost(0, 10L, 30L, time(0), time(5)));
        site.evaluator.take(gap, time(9));
        assertThat(site.current.get("input-lost").getSummary())
                .contains("Topic amp-readings", "up to 20 records", "after 2026-03-02 00:00 UTC and before");
        site.clock(68).clock(69).evaluator.take(gap, time(70));

        assertThat(site.story("input-lost"))
                .containsExactly("firing warning space-lost", "resolved warning space-lost");
    }
}
