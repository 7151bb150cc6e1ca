package io.ampwatch.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CulpritsTest {
    private static final long MB = Timeline.MB;

    private final Timeline timeline = new Timeline(200 * MB, 2, 0, 0);

    private Alert alertWithCulpritsOf(Instant at) {
        List<Culprit> tables = List.of(
                new Culprit("HotElsewhere", 0, 90 * MB, MB, 0L),
                new Culprit("Even", 0, 31 * MB, 30 * MB, 0L),
                new Culprit("Ord\"ers", 1, 60 * MB, MB, 40 * MB));
        timeline.watch.take(new SpaceEvent("prod", new Culprits("SALES", at, tables)), at);
        timeline.at(0, 10 * MB, 100 * MB);
        return timeline.of("space-limit").get(0);
    }

    @Test
    void anAlertNamesWhatWeighsOnItsOwnHottestAmpAndWhatGrew() {
        Alert alert = alertWithCulpritsOf(Timeline.time(-60));

        assertThat(alert.getSummary())
                .endsWith("Most on AMP 1: Ord\"ers (60 MB, against 1 MB on others). Grew most: Ord\"ers (40 MB).");
        assertThat(alert.getRemedy())
                .startsWith("-- At 2026-03-01 23:00 UTC, ")
                .contains("FROM \"Sales\".\"Ord\"\"ers\" GROUP BY");
    }

    @Test
    void sizesFromLongAgoBlameNobody() {
        assertThat(alertWithCulpritsOf(Timeline.START.minus(Duration.ofDays(9))).toString())
                .doesNotContain("Even");
    }
}
