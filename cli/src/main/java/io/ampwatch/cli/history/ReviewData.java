package io.ampwatch.cli.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ampwatch.console.api.Spreadsheet;
import io.ampwatch.rules.episodes.NoiseReport;
import io.ampwatch.rules.episodes.PostMortem;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceFigures;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.episodes.EpisodeReport;
import io.ampwatch.schemas.episodes.Story;
import io.ampwatch.schemas.episodes.StoryWords;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The review for programs: the fields of its JSON, and its episodes as CSV. */
public record ReviewData(
        Instant since,
        Instant until,
        long pages,
        long idlePages,
        List<EpisodeReport> episodes,
        List<Aborted> aborts,
        List<NoiseReport> noisiest) {
    private static final List<String> COLUMNS = List.of(
            "id",
            "rule",
            "system",
            "database",
            "kind",
            "startedAt",
            "severity",
            "endedAt",
            "ending",
            "endedBy",
            "reasons",
            "cause",
            "worstFill",
            "aborts",
            "limitChanges",
            "idlePage",
            "told",
            "notReached",
            "silences",
            "acknowledgements",
            "summary");

    public record Aborted(
            String system,
            String database,
            SpaceKind kind,
            Instant at,
            int errorCode,
            String user,
            long sessionNo,
            Cause cause,
            @Nullable SpaceFigures figures,
            @Nullable Long enoughLimitBytes,
            @Nullable Integer enoughSkewPercent) {}

    public static ReviewData of(Review review) {
        return new ReviewData(
                review.span().since(),
                review.span().until(),
                review.pages(),
                review.idlePages(),
                review.stories().stream().map(EpisodeReport::of).toList(),
                review.aborts().stream().map(ReviewData::aborted).toList(),
                review.ranking());
    }

    public static String csv(Review review) throws IOException {
        return Spreadsheet.of(
                COLUMNS, review.stories().stream().map(ReviewData::row).toList());
    }

    private static JsonNode row(Story story) {
        SpaceFigures worst = story.episode().getWorst().getFigures();
        return ((ObjectNode) Json.of(EpisodeReport.of(story)))
                .put("endedBy", story.endingChange().map(StoryWords::change).orElse(null))
                .put("worstFill", worst == null ? null : Double.valueOf(worst.getFill()))
                .put("aborts", story.aborts().size())
                .put("limitChanges", story.changes().size())
                .put("told", String.join(", ", story.told()))
                .put("notReached", String.join(", ", story.untold()))
                .put(
                        "acknowledgements",
                        story.episode().getAcknowledgements().stream()
                                .map(StoryWords::acknowledger)
                                .collect(Collectors.joining(", ")))
                .put(
                        "silences",
                        story.episode().getHolds().stream()
                                .map(StoryWords::hold)
                                .collect(Collectors.joining(", ")));
    }

    private static Aborted aborted(PostMortem why) {
        Abort abort = why.abort().getAbort();
        return new Aborted(
                why.abort().getSystem(),
                abort.getDatabase(),
                why.abort().getKind(),
                abort.getAt(),
                abort.getErrorCode(),
                abort.getUser(),
                abort.getSessionNo(),
                why.cause(),
                why.figures(),
                why.enoughLimitBytes(),
                why.enoughSkewPercent());
    }
}
