package io.ampwatch.sink.digest;

import static io.ampwatch.sink.Samples.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.PastAbort;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.episodes.EpisodeKeys;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.sink.Samples;
import io.ampwatch.sink.receivers.Night;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.RouteSettings;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NightTest {
    /** The night begins 8 hours after all alerts have started. */
    private static final Instant DUE = hour(32);

    private final List<Alert> alerts = new ArrayList<>();
    private final List<Alert> wordings = new ArrayList<>();
    private final List<SpecificRecord> episodes = new ArrayList<>();
    private final List<SpecificRecord> aborts = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();
    private final ActiveSilences silences = new ActiveSilences(List.of());
    private final DigestSchedule schedule = new DigestSchedule(
            () -> new MemoryArchive(
                    Map.of(Topic.ALERTS, alerts, Topic.ALERT_WORDINGS, wordings),
                    Map.of(EpisodeKeys.EPISODES, episodes, EpisodeKeys.ABORTS, aborts),
                    gaps),
            DigestSettings.DEFAULT,
            silences,
            List.of(new DigestDone("r", hour(8))));

    private static Instant hour(int hour) {
        return START.plus(Duration.ofHours(hour));
    }

    private void page(String name, int endHour) {
        alerts.add(Samples.firing(name, Severity.CRITICAL, START));
        alerts.add(Samples.resolved(name, hour(endHour)));
    }

    private Night night(Instant now, String... routes) {
        Routing routing = new Routing(
                Samples.settings(ReceiverSettings.class, "name: 'r', type: 'log'"),
                Stream.of(routes)
                        .map(keys -> Samples.settings(RouteSettings.class, "receivers: ['r'], " + keys))
                        .toList(),
                alert -> true);
        return schedule.due(routing, false, now).orElseThrow().night();
    }

    private static List<String> pages(Night night) {
        return night.pages().first().stream()
                .map(page -> page.episode().getDatabase())
                .toList();
    }

    @Test
    void pagesThatStillFireComeFirstThenThoseWithAnAbortAndThoseOfTheDayBeforeAreLeftOut() {
        page("quiet", 27);
        page("aborted", 27);
        page("earlier", 7);
        alerts.add(Samples.firing("open", Severity.CRITICAL, START));
        alerts.add(Samples.firing("eased", Severity.CRITICAL, START));
        alerts.add(Samples.firing("eased", Severity.WARNING, hour(1)));
        aborts.add(new PastAbort("prod", SpaceKind.PERM, new Abort("ABORTED", 2644, hour(26), "etl", 1L), null));

        assertThat(pages(night(DUE))).containsExactly("open", "aborted", "quiet");
    }

    @Test
    void theHistoryKnowsOfAPageThatTheAlertsTopicHasCompactedAwayAndTheTopicOfAnEndThatTheHistoryLacks() {
        episodes.add(EpisodeUpdates.of(Samples.firing("long", Severity.CRITICAL, START)));
        episodes.add(EpisodeUpdates.of(Samples.firing("over", Severity.CRITICAL, START)));
        alerts.add(Alert.newBuilder(Samples.resolved("long", hour(27)))
                .setSeverity(Severity.WARNING)
                .build());
        alerts.add(Samples.resolved("over", hour(1)));

        assertThat(pages(night(DUE))).containsExactly("long");
    }

    @Test
    void openWarningsHaveTheirLatestWordsAndWhatIsFullWithinAMonthStandsApart() {
        alerts.add(Samples.firing("near", Severity.WARNING, START));
        wordings.add(Samples.wording("near", hour(31), "At 95% now."));
        alerts.add(Alert.newBuilder(Samples.firing("growing", Severity.WARNING, START))
                .setRule("capacity")
                .build());

        Night night = night(DUE);

        assertThat(night.warnings().first()).map(Alert::getSummary).containsExactly("At 95% now.");
        assertThat(night.fullSoon().first()).map(Alert::getDatabase).containsExactly("growing");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"severity: ['info'] | 2", "database: ['sales'] | 1", "severity: ['critical'] | 0"})
    void theRoutesThatLetTheDigestThroughDecideWhoseNightItTells(String route, int count) {
        page("sales", 27);
        page("stage", 27);

        assertThat(night(DUE, route).pages().count()).isEqualTo(count);
    }

    @Test
    void aNightThatCouldNotBeReadInFullIsWorthADigestEvenIfNothingElseIs() {
        gaps.add("1 record of alerts cannot be read");

        Night night = night(DUE);

        assertThat(night.isEmpty()).isFalse();
        assertThat(night.gaps()).isEqualTo(gaps);
    }

    @Test
    void aWarningHasTheAcknowledgementThatStillHolds() {
        for (String name : List.of("kept", "dropped")) {
            Alert alert = Samples.firing(name, Severity.WARNING, START);
            alerts.add(alert);
            AcknowledgedAlert given = Acknowledgements.of(alert, hour(9), "ann", name);
            episodes.add(EpisodeUpdates.of(
                    name.equals("kept")
                            ? given
                            : Acknowledgements.ended(given, hour(10), AcknowledgementEnd.TAKEN_BACK)));
        }

        assertThat(night(DUE).acknowledged()).containsOnlyKeys("kept");
    }

    @Test
    void aSilencedPageFollowsWhenItsSilenceEnds() {
        page("sales", 27);
        page("stage", 27);
        silences.put(new Silence(
                "s", AlertMatcher.of(null, List.of("stage"), null, null, null, null), START, hour(33), "me", "why"));

        assertThat(pages(night(DUE))).containsExactly("sales");
        assertThat(pages(night(hour(33)))).containsExactly("stage");
    }
}
