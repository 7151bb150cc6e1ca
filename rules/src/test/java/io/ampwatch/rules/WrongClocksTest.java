package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.assembly.Assembler;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Aborts;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.OpenSample;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WrongClocksTest {
    private final Site site = new Site();

    @Test
    void oneSampleNineMinutesAheadHidesNoTrueOne() {
        site.rounds(0, 0, 1, "A").sample(9, "A", 1).rounds(1, 1, 100, "A");

        assertThat(site.current.get("space-limit").getSeverity()).isEqualTo(Severity.CRITICAL);
        assertThat(site.ignored).isZero();
    }

    @Test
    void aWholeRoundAheadHidesNeitherTheDisksNorTheFeed() {
        site.round(9, 1, "DBC").rounds(1, 8, 95, "DBC");

        assertThat(site.story("system-space")).containsExactly("firing critical amp-disk-full");
        assertThat(site.story("telemetry-silent")).isEmpty();
    }

    @Test
    void aProducerWhoseClockIsPutRightIsJudgedAtOnce() {
        IntStream.range(0, 8).forEach(minute -> site.clock(minute).round(minute + 5, 1, "A"));
        site.rounds(8, 8, 100, "A");

        assertThat(site.story("space-limit")).hasSize(1);
    }

    @Test
    void historyDisplacesNoSampleThatIsAhead() {
        site.clock(100).sample(109, "A", 1).sample(60, "A", 100);

        assertThat(site.story("space-limit")).isEmpty();
    }

    private void runTwoHoursAhead(long used, String... databases) {
        site.rounds(0, 2, used, databases)
                .start(123)
                .rounds(123, 125, used, databases)
                .start(6);
    }

    @Test
    void afterTheClockIsBackSamplesAreJudgedAndDroppedSpacesGo() {
        runTwoHoursAhead(1, "DBC", "DROPPED");
        site.rounds(6, 6, 100, "DBC");
        assertThat(site.story("space-limit")).hasSize(1);
        assertThat(site.story("system-space")).hasSize(1);

        site.rounds(7, 12, 100, "DBC");
        assertThat(site.spaces.all()).hasSize(1);
        assertThat(site.story("telemetry-silent")).isEmpty();
    }

    @Test
    void afterTheClockIsBackTheSilenceAlarmIsArmedWithoutAnyRound() {
        runTwoHoursAhead(1, "A");
        site.clock(9);
        assertThat(site.story("telemetry-silent")).isEmpty();

        site.clock(10);
        assertThat(site.story("telemetry-silent")).containsExactly("firing critical space-feed");
    }

    @Test
    void afterTheClockIsBackGrowthIsForecastAsIfItHadNeverLeft() {
        Site steady = new Site().rounds(0, 2, 10, "A");
        runTwoHoursAhead(10, "A");
        for (int minute = 6; minute <= 20; minute++) {
            site.rounds(minute, minute, 3L * minute, "A");
            steady.rounds(minute, minute, 3L * minute, "A");
        }

        assertThat(site.space("A").getStatus().getForecast().getFullAt())
                .isEqualTo(steady.space("A").getStatus().getForecast().getFullAt());
    }

    @Test
    void anAlertThatWasCalmingWhileTheClockRanAheadResolvesInItsUsualTime() {
        site.rounds(0, 0, 92, "A").start(121).rounds(121, 123, 10, "A").start(4).rounds(4, 19, 10, "A");

        assertThat(site.story("space-limit")).last().asString().startsWith("resolved");
    }

    @Test
    void sessionsAndAbortsThatAreAheadHideNoTrueOnes() {
        site.sample(0, "A", 1).send(new Sessions(time(9), 60, List.of(new LoggedOn("U", null, null))));
        site.send(new Aborts(time(0), 3600, List.of(new Abort("A", 2644, time(500), "U", 1L))));
        site.clock(1).send(new Sessions(time(1), 60, List.of(new LoggedOn("V", null, null))));
        site.send(new Aborts(time(1), 3600, List.of(new Abort("A", 2644, time(1), "V", 2L))));

        assertThat(site.stores.sessions().get("PROD").getAt()).isEqualTo(time(1));
        assertThat(site.space("A").getStatus().getAbort().getAbort().getUser()).isEqualTo("V");
    }

    @Test
    void importsStayASignOfLifeAfterOneThatWasAhead() {
        for (int minute = 0; minute < 8; minute++) {
            int dated = minute == 1 ? 10 : minute;
            site.clock(minute).sample(dated, "A", 1).send(new RoundEnd(time(dated), 1, true, 0, List.of()));
            site.send(new ImportEnd("id", Map.of("space", time(dated)), 60, null));
        }

        assertThat(site.story("telemetry-silent")).isEmpty();
    }

    @Test
    void anIncompleteSampleFromBeforeAStepBackIsPassedOnAtOnce() {
        MemoryStore<OpenSample> open = new MemoryStore<>();
        Assembler assembler = new Assembler(open, new MemoryStore<>(), new MemoryStore<>());
        assembler.advance(time(120), sample -> {});
        assembler.add(
                new AmpReading("prod", "A", SpaceKind.PERM, time(0), 2, 0, 100L, 0L, 0, 100L, null, null), time(120));
        List<SpaceEvent> passedOn = new ArrayList<>();
        assembler.advance(time(1), passedOn::add);

        assertThat(passedOn).hasSize(1);
        assertThat(open.all()).isEmpty();
        assertThat(assembler.isDue(time(1))).isFalse();
    }
}
