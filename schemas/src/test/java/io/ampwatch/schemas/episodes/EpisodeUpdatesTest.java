package io.ampwatch.schemas.episodes;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Highs;
import io.ampwatch.schemas.avro.Hold;
import io.ampwatch.schemas.avro.Notice;
import io.ampwatch.schemas.avro.Outcome;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.encoding.HistoryEvents;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EpisodeUpdatesTest {
    private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");

    private final Random random = new Random(17);

    @Test
    void updatesInAnyOrderAndTwiceGiveTheSameEpisode() {
        for (int run = 0; run < 100; run++) {
            List<Episode> updates = Stream.generate(this::anyUpdate)
                    .limit(1 + random.nextInt(200))
                    .toList();
            List<Episode> jumbled = new ArrayList<>(updates);
            jumbled.addAll(updates.subList(0, random.nextInt(updates.size())));
            Collections.shuffle(jumbled, random);
            int cut = random.nextInt(jumbled.size());
            List<Episode> partlyMerged = new ArrayList<>(jumbled.subList(0, cut));
            partlyMerged.add(merged(jumbled.subList(cut, jumbled.size())));

            assertThat(merged(partlyMerged)).isEqualTo(merged(updates));
        }
    }

    @Test
    void anAlertThatFlapsForAYearKeepsItsFirstAndLastMessagesInAFewKilobytes() {
        List<Episode> updates = IntStream.range(0, 2000)
                .mapToObj(hour -> alert(hour * 240, hour % 2 == 0 ? Severity.CRITICAL : Severity.WARNING))
                .map(alert -> told(EpisodeUpdates.of(alert), "pager", alert, Outcome.ACCEPTED, alert.getAt()))
                .toList();

        Episode episode = merged(updates);

        assertThat(HistoryEvents.SERDE.encode(episode).length).isLessThan(2000);
        assertThat(episode.getNotices())
                .startsWith(updates.get(0).getNotices().get(0))
                .endsWith(updates.get(1999).getNotices().get(0));
        assertThat(episode.getWorst().getSeverity()).isEqualTo(Severity.CRITICAL);
    }

    private Episode anyUpdate() {
        Alert alert = alert(random.nextInt(40), pick(Severity.WARNING, Severity.CRITICAL));
        alert.setDatabase(pick("Sales", "SALES"));
        alert.setReasons(List.of(pick("forecast", "peak", "gone", "cleared")));
        alert.setState(random.nextInt(10) == 0 ? AlertState.RESOLVED : AlertState.FIRING);
        Episode update = EpisodeUpdates.of(alert);
        update.getWorst().setFillPercent(90 + random.nextInt(3));
        update.setHighs(new Highs(random.nextInt(100), random.nextInt(100), pick(null, 3, 9)));
        update.setHolds(List.of(
                new Hold(pick(null, "s" + random.nextInt(30)), "me", "why", START.plusSeconds(random.nextInt(50)))));
        AcknowledgedAlert given = Acknowledgements.of(alert, START.plusSeconds(random.nextInt(40)), "me", "on it");
        update.setAcknowledgements(List.of(pick(
                        given,
                        Acknowledgements.ended(
                                given, START.plusSeconds(random.nextInt(3)), pick(AcknowledgementEnd.values())))
                .getAcknowledgement()));
        return told(
                update, pick("pager", "chat"), alert, pick(Outcome.values()), START.plusSeconds(random.nextInt(9999)));
    }

    private static Episode told(Episode update, String receiver, Alert alert, Outcome outcome, Instant at) {
        update.setNotices(List.of(new Notice(
                receiver, alert.getAt(), alert.getState(), alert.getSeverity(), false, outcome, at, at, "")));
        return update;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Episode merged(List<Episode> updates) {
        return updates.stream().reduce(EpisodeUpdates::merge).orElseThrow();
    }

    private static Alert alert(int minute, Severity severity) {
        Instant at = START.plusSeconds(60L * minute);
        return new Alert(
                "id",
                "space-limit",
                AlertState.FIRING,
                severity,
                at,
                START,
                at,
                "prod",
                "Sales",
                SpaceKind.PERM,
                null,
                List.of("forecast"),
                Cause.SKEW,
                "It fills at " + minute,
                "",
                "",
                0L,
                false);
    }
}
