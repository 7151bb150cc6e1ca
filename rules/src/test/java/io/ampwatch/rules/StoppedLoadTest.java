package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.Severity;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoppedLoadTest {
    private static final long GB = 1000 * MB;

    private final Timeline space = new Timeline(20 * GB, 2, 0, 0);

    private Alert last() {
        List<Alert> alerts = space.of("space-limit");
        return alerts.get(alerts.size() - 1);
    }

    @ParameterizedTest
    @CsvSource({
        "9700, 9700, WARNING",
        "9990, 9990, WARNING",
        "9991, 9991, CRITICAL",
        "9700, 9850, WARNING",
        "9600, 9800, CRITICAL",
        "2000, 9799, WARNING",
        "2000, 9900, CRITICAL"
    })
    void nextToNoRoomOrAJumpIntoTheLastTwoPercentPages(long before, long after, Severity severity) {
        space.at(0, before * MB, GB);
        space.at(5, after * MB, GB);

        assertThat(last().getSeverity()).isEqualTo(severity);
        assertThat(last().getReasons().contains("no-room")).isEqualTo(severity == Severity.CRITICAL);
    }

    @Test
    void thePageLastsWhileTheLoadRestsAndBecomesAWarningBelowTheLastTwoPercent() {
        space.at(0, 2 * GB, GB);
        IntStream.of(5, 60, 600).forEach(minute -> space.at(minute, 9900 * MB, GB));
        IntStream.of(700, 720).forEach(minute -> space.at(minute, 9700 * MB, GB));

        assertThat(space.story("space-limit"))
                .containsExactly(
                        "5 firing critical skew no-room,amp-near-limit", "720 firing warning skew amp-near-limit");
    }

    @Test
    void theSummarySaysHowManyBytesAreLeft() {
        space.at(0, 10 * GB - 4096, GB);

        assertThat(last().getSummary()).contains("AMP 0 is at 99% (4.1 KB left of 10 GB)");
    }

    @Test
    void aSpaceThatMayBeFullByItsThresholdIsLeftAlone() {
        space.restart(0, Settings.of(Map.of("nearPercent", 100)));
        space.at(0, 10 * GB - 4096, GB);

        assertThat(space.of("space-limit")).isEmpty();
    }

    @Test
    void dataAgainstALimitOfZeroWarnsUntilThereIsALimit() {
        space.settings.setLimitBytes(0);
        space.at(0, 0, 0);
        space.at(1, GB, GB);
        assertThat(last().getSummary()).contains("holds 2 GB against a limit of 0");
        space.settings.setLimitBytes(20 * GB);
        space.at(2, GB, GB);

        assertThat(space.story("space-limit"))
                .containsExactly("1 firing warning full zero-limit", "2 resolved warning full zero-limit");
    }

    @ParameterizedTest
    @CsvSource({"8920, FULL", "8000, FULL", "7960, SKEW"})
    void theCauseIsSkewOnlyIfAnEvenSpreadWouldBeClearOfTheThreshold(long other, Cause cause) {
        space.at(0, 9040 * MB, other * MB);

        assertThat(last().getCause()).isEqualTo(cause);
    }

    @Test
    void aPeakAtTheLimitIsAdviceOnceItsSpikeIsOverAndEndsWithTheReset() {
        space.settings.setPeakBytes(List.of(GB, GB));
        space.at(0, GB, MB);
        space.settings.setPeakBytes(List.of(GB, 10 * GB - MB));
        space.at(1, GB, MB);
        assertThat(last().getSummary()).startsWith("Sales perm on prod: AMP 1 peaked at 99% (1 MB left of 10 GB)");
        space.at(20, GB, MB);
        space.settings.setPeakBytes(List.of(GB, MB));
        space.at(21, GB, MB);

        assertThat(space.story("peak-pinned"))
                .containsExactly("20 firing info unknown at-limit", "21 resolved info unknown at-limit");
        assertThat(space.of("peak-pinned").get(0).getSummary()).contains("the peak of AMP 1 stands at 99%");
    }

    @Test
    void forSkewTheTableWithTheExcessIsBlamedAndNotTheLargest() {
        space.send(
                0,
                new Culprits(
                        "Sales",
                        Timeline.time(0),
                        List.of(
                                new Culprit("EVEN", 0, 7 * GB, 7 * GB - MB, 0L),
                                new Culprit("LUMPY", 0, 900 * MB, 0L, 0L))));
        space.at(0, 10 * GB, 6 * GB);

        assertThat(last().getSummary()).endsWith("Most on AMP 0: LUMPY (900 MB, against 0 B on others).");
        assertThat(last().getRemedy()).containsSubsequence("\"LUMPY\"", "\"EVEN\"");
    }
}
