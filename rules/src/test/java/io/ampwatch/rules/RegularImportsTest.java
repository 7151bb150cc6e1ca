package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.ImportStart;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegularImportsTest {
    private static final int DAY = 86_400;

    private final Timeline system = new Timeline(1000, 1, 0, 0);

    /** As in ImportEnd. */
    private Instant writtenAt;

    /** Times are in seconds. Gives the interval that the import is told of, or 0. */
    private int imported(String database, long sampledAt, long arrival, Integer stated, boolean whole) {
        Instant at = START.plusSeconds(sampledAt);
        SpaceSample sample = SpaceSample.newBuilder(system.settings)
                .setDatabase(database)
                .setSampledAt(at)
                .setUsedBytes(List.of(1L))
                .build();
        for (Object event : List.of(
                new ImportStart(),
                sample,
                new RoundEnd(at, 1, !whole, 0, whole ? List.of(SpaceKind.PERM) : List.of()),
                new ImportEnd("id", Map.of("space", at), stated, writtenAt))) {
            system.watch.take(new SpaceEvent("prod", event), START.plusSeconds(arrival));
        }
        return system.receipt.getIntervalSeconds().getOrDefault("space", 0);
    }

    private int imported(long sampledAt, long arrival, Integer stated) {
        return imported("SALES", sampledAt, arrival, stated, false);
    }

    private List<Integer> freshAt(long... seconds) {
        return Arrays.stream(seconds).mapToObj(at -> imported(at, at, null)).toList();
    }

    private List<String> silenceAt(long second) {
        Instant now = START.plusSeconds(second);
        system.watch
                .awaitingTick(now, Instant.EPOCH)
                .forEach(name -> system.watch.take(new SpaceEvent(name, new Tick()), now));
        return system.of("telemetry-silent").stream()
                .map(alert -> Names.label(alert.getState()) + " " + Names.label(alert.getSeverity()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 12, 300, DAY, 30 * DAY})
    void threeEvenImportsMakeAFeedWhoseSilencePages(int gap) {
        assertThat(freshAt(0, gap, 2L * gap)).containsExactly(0, 0, gap);

        assertThat(silenceAt(5L * gap)).isEmpty();
        assertThat(silenceAt(6L * gap)).containsExactly("firing critical");
        freshAt(7L * gap);
        assertThat(silenceAt(8L * gap)).containsExactly("firing critical", "resolved critical");
    }

    @Test
    void theAlertSaysHowToEndIt() {
        freshAt(0, 300, 600);
        silenceAt(DAY);

        Alert alert = system.alerts.get(0);
        assertThat(alert.getReasons()).containsExactly("space-feed");
        assertThat(alert.getSummary()).contains("import", "every 5 minutes", "--once");
        assertThat(alert.getRemedy())
                .contains("ampwatch forget --system 'prod'")
                .doesNotContain("collector");
    }

    @Test
    void importsByHandMakeNoFeed() {
        assertThat(freshAt(0, 20, 400, 460, 3000, 3015)).containsOnly(0);
        assertThat(silenceAt(DAY)).isEmpty();
    }

    @Test
    void aLateJobIsStillRegular() {
        assertThat(freshAt(0, 340, 605)).endsWith(265);
    }

    @Test
    void historyThatIsImportedInPartsMakesNoFeed() {
        for (int part = 0; part <= 20; part++) {
            assertThat(imported(300L * part, 6000 + 3L * part, null)).isZero();
        }
    }

    @Test
    void aDailyExportOfYesterdaysHistoryIsFresh() {
        imported(0, DAY + 7200, null);
        imported(DAY, 2 * DAY + 7200, null);

        assertThat(imported(2 * DAY, 3 * DAY + 7200, null)).isEqualTo(DAY);
    }

    @Test
    void aJobThatImportsSeveralFilesInARowHasTheIntervalOfTheJob() {
        List<Integer> intervals = new ArrayList<>();
        for (int run = 0; run < 4; run++) {
            for (int file = 0; file < 4; file++) {
                intervals.add(imported("DB" + file, 300L * run + 3 * file, 300L * run + 3 * file, null, false));
            }
        }

        assertThat(intervals.subList(0, 8)).containsOnly(0);
        assertThat(intervals.subList(8, 16)).containsOnly(300);
    }

    @Test
    void aFewImportsByHandDoNotShortenTheIntervalButANewScheduleDoes() {
        freshAt(0, 300, 600);

        assertThat(freshAt(610, 620, 630, 640, 900, 1200)).allMatch(interval -> interval >= 260);
        assertThat(freshAt(1260, 1320, 1380, 1440, 1500, 1560)).endsWith(60);
    }

    @Test
    void theSameFileAgainAndAgainIsNoSignOfLife() {
        imported(0, 0, 300);
        for (int run = 1; run < 5; run++) {
            imported(0, 300L * run, 300);
            assertThat(system.receipt.getIgnored()).isEqualTo(1);
        }

        assertThat(silenceAt(1200)).containsExactly("firing critical");
    }

    @Test
    void aFileWithoutTimesThatIsNotWrittenAgainIsNoSignOfLife() {
        writtenAt = START;
        freshAt(0, 600, 1200);
        assertThat(system.receipt.getStale()).isFalse();

        freshAt(1800, 2400, 3000);
        assertThat(system.receipt.getStale()).isTrue();
        assertThat(silenceAt(3400)).containsExactly("firing critical");

        writtenAt = START.plusSeconds(3590);
        freshAt(3600);
        assertThat(silenceAt(3600)).containsExactly("firing critical", "resolved critical");
    }

    @ParameterizedTest
    @ValueSource(ints = {-DAY, -900, 0, 900})
    void aFileThatIsWrittenForEachImportIsASignOfLifeByAnyClock(int secondsAhead) {
        for (long at = 0; at <= 3000; at += 300) {
            writtenAt = START.plusSeconds(at + secondsAhead);
            freshAt(at);
            assertThat(system.receipt.getStale()).isFalse();
        }

        assertThat(silenceAt(3300)).isEmpty();
    }

    @Test
    void aFileThatWasWrittenMinutesAgoIsStillFresh() {
        writtenAt = START;
        freshAt(0, 12, 24, 36, 48, 60, 72, 84);

        assertThat(silenceAt(90)).isEmpty();
    }

    @Test
    void aStatedIntervalHoldsFromTheFirstImportAndAgainstTheRhythm() {
        for (int run = 0; run < 5; run++) {
            assertThat(imported(10L * run, 10L * run, 20)).isEqualTo(20);
        }

        assertThat(silenceAt(111)).containsExactly("firing critical");
    }

    @Test
    void importsThatOptOutMakeNoFeed() {
        for (int run = 0; run < 5; run++) {
            assertThat(imported(300L * run, 300L * run, 0)).isZero();
        }

        assertThat(silenceAt(DAY)).isEmpty();
    }

    @Test
    void theLastFileWithOnceEndsTheAlertButHistoryDoesNot() {
        freshAt(0, 300, 600);
        silenceAt(3000);

        assertThat(imported(-DAY, 3001, 0)).isEqualTo(300);
        assertThat(silenceAt(3001)).containsExactly("firing critical");
        assertThat(imported(600, 3002, 0)).isZero();
        assertThat(silenceAt(DAY)).containsExactly("firing critical", "resolved critical");
    }

    @Test
    void aScheduleThatGoesOnRevivesTheFeedAfterOnce() {
        freshAt(0, 300, 600);
        imported(700, 700, 0);

        assertThat(freshAt(900)).containsExactly(300);
    }

    @Test
    void onlyWholeExportsStandInForACollectorThatHasStopped() {
        system.endRound(0, 0, true, 60);

        assertThat(imported(10, 10, 0)).isZero();
        assertThat(imported("SALES", 20, 20, DAY, true)).isZero();
        assertThat(silenceAt(300)).containsExactly("firing critical");
        assertThat(imported(400, 400, 300)).isZero();
        assertThat(silenceAt(400)).containsExactly("firing critical");
        assertThat(imported("SALES", 500, 500, 300, true)).isEqualTo(300);
        assertThat(silenceAt(500)).containsExactly("firing critical", "resolved critical");
    }
}
