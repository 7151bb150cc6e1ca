package io.ampwatch.sink.receivers;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.schemas.episodes.Story;
import io.ampwatch.sink.Samples;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NightWordsTest {
    private final Alert warning = Samples.firing("SALES", Severity.WARNING, Samples.START);

    private static Message digest(Night night) {
        return Message.of("m", Occasion.DIGEST, List.of(), 0, Samples.START).with(night);
    }

    @Test
    void aDigestThatLacksRecordsSaysSoInItsTitleAndFirstSection() {
        Message digest = digest(Night.of(
                List.of(), List.of(warning), List.of(), Map.of(), List.of("1 record cannot be read"), ZoneOffset.UTC));

        assertThat(digest.title()).isEqualTo("Daily digest: INCOMPLETE, 1 open warning");
        assertThat(digest.sections(12).get(0).lines()).containsExactly("1 record cannot be read");
    }

    @Test
    void pagesAndWarningsSayWhoWasOnThem() {
        AcknowledgedAlert given = Acknowledgements.of(warning, Samples.START.plusSeconds(300), "ann", "Purging");
        Episode episode = EpisodeUpdates.merge(
                EpisodeUpdates.of(Samples.firing("SALES", Severity.CRITICAL, Samples.START)),
                EpisodeUpdates.of(
                        Acknowledgements.ended(given, Samples.START.plusSeconds(600), AcknowledgementEnd.WORSE)));

        Message digest = digest(Night.of(
                List.of(new Story(episode, List.of(), List.of())),
                List.of(warning),
                List.of(),
                Map.of("SALES", given.getAcknowledgement()),
                List.of(),
                ZoneOffset.UTC));

        assertThat(digest.sections(12).get(0).text())
                .contains("Acknowledged at 00:05 by ann (Purging), until the alert got worse at 00:10.");
        assertThat(digest.sections(12).get(1).lines())
                .containsExactly("SALES is filling. Acknowledged by ann (Purging).");
    }
}
