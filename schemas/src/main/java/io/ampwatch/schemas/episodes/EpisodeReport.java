package io.ampwatch.schemas.episodes;

import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.EndKind;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Hold;
import io.ampwatch.schemas.avro.LimitChange;
import io.ampwatch.schemas.avro.Notice;
import io.ampwatch.schemas.avro.PastAbort;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SeverityChange;
import io.ampwatch.schemas.avro.SpaceFigures;
import io.ampwatch.schemas.avro.SpaceKind;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An episode as the JSON of the history command and of a webhook's digest shows it. docs/history.md has the fields. */
public record EpisodeReport(
        String id,
        String rule,
        String system,
        @Nullable String database,
        @Nullable SpaceKind kind,
        Instant startedAt,
        Severity severity,
        @Nullable Instant endedAt,
        @Nullable EndKind ending,
        @Nullable LimitChange endedBy,
        List<String> reasons,
        Cause cause,
        String summary,
        @Nullable SpaceFigures worst,
        List<SeverityChange> severities,
        List<Abort> aborts,
        List<LimitChange> limitChanges,
        List<Hold> silences,
        List<Acknowledgement> acknowledgements,
        List<Notice> deliveries,
        boolean idlePage) {

    public static EpisodeReport of(Story story) {
        Episode episode = story.episode();
        return new EpisodeReport(
                episode.getId(),
                episode.getRule(),
                episode.getSystem(),
                episode.getDatabase(),
                episode.getKind(),
                episode.getStartedAt(),
                story.severity(),
                story.endedAt(),
                episode.getEnd() == null ? null : episode.getEnd().getKind(),
                story.endingChange().orElse(null),
                episode.getReasons(),
                episode.getWorst().getCause(),
                episode.getWorst().getSummary(),
                episode.getWorst().getFigures(),
                episode.getSeverities(),
                story.aborts().stream().map(PastAbort::getAbort).toList(),
                story.changes(),
                episode.getHolds(),
                episode.getAcknowledgements(),
                story.deliveries(),
                story.isIdlePage());
    }
}
