package io.ampwatch.cli.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.ampwatch.cli.report.TextTable;
import io.ampwatch.rules.episodes.NoiseReport;
import io.ampwatch.rules.episodes.PostMortem;
import io.ampwatch.rules.episodes.Quieting;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.PastAbort;
import io.ampwatch.schemas.avro.Series;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.WorstMoment;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.episodes.Story;
import io.ampwatch.schemas.episodes.StoryWords;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.schemas.text.Units;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The review for people. What sums it up comes last, where a terminal leaves it in view. */
public final class ReviewText {
    private static final int ABORTS_LISTED = 5;
    private static final int RANKS_LISTED = 10;

    private record Event(Instant at, String words) {}

    private final Review review;
    private final PrintWriter out;
    private final StoryWords words;

    public ReviewText(Review review, PrintWriter out) {
        this.review = review;
        this.out = out;
        words = new StoryWords(review.span().zone());
    }

    public void print() {
        String database = review.database() == null ? "" : " for " + Quoted.of(review.database());
        line("From " + words.time(review.span().since()) + " to "
                + words.time(review.span().until()) + database + ": "
                + Units.count(review.stories().size(), "episode") + ", " + Units.count(review.pages(), "page") + ", "
                + Units.count(review.aborts().size(), "known abort") + ".");
        review.stories().forEach(this::story);
        aborts();
        if (review.database() != null && review.aborts().isEmpty()) {
            fullestHours();
        }
        if (review.stories().size() > 1) {
            ranking();
        }
        if (review.pages() > 0) {
            idlePages();
        }
    }

    private void story(Story story) {
        Episode episode = story.episode();
        WorstMoment worst = episode.getWorst();
        out.println();
        line(words.time(episode.getStartedAt()) + "  " + story.severity() + "  " + story.title() + " ("
                + episode.getRule()
                + (episode.getReasons().isEmpty() ? "" : ": " + String.join(", ", episode.getReasons())) + ")");
        if (!worst.getSummary().isEmpty()) {
            line("  At worst, " + words.time(worst.getAt(), episode.getStartedAt()) + ": "
                    + worst.getSummary().replace(story.title() + ": ", ""));
        }
        Instant previous = episode.getStartedAt();
        for (Event event : events(story)) {
            line("  " + words.time(event.at(), previous) + "  " + event.words());
            previous = event.at();
        }
        if (story.aborts().size() > ABORTS_LISTED) {
            line("  " + Units.count(story.aborts().size() - ABORTS_LISTED, "more request") + " aborted.");
        }
        if (story.deliveries().isEmpty()) {
            line("  No message to any receiver is on record.");
        }
        if (story.endedAt() == null) {
            line("  It still fires.");
        }
    }

    private List<Event> events(Story story) {
        Episode episode = story.episode();
        List<Event> events = new ArrayList<>();
        story.aborts().stream()
                .limit(ABORTS_LISTED)
                .forEach(past -> events.add(new Event(past.getAbort().getAt(), StoryWords.abort(past.getAbort()))));
        story.changes().forEach(change -> events.add(new Event(change.getAt(), StoryWords.change(change))));
        if (episode.getSeverities().size() > 1) {
            episode.getSeverities()
                    .forEach(change -> events.add(new Event(change.getAt(), Names.label(change.getSeverity()))));
        }
        episode.getHolds().forEach(hold -> events.add(new Event(hold.getAt(), "held by " + StoryWords.hold(hold))));
        for (Acknowledgement given : episode.getAcknowledgements()) {
            events.add(new Event(given.getAt(), "acknowledged by " + StoryWords.acknowledger(given)));
            Optional.ofNullable(given.getEndedAt())
                    .ifPresent(end ->
                            events.add(new Event(end, "the acknowledgement ended: " + StoryWords.ending(given))));
        }
        Optional.ofNullable(story.endedAt())
                .ifPresent(end -> events.add(new Event(end, "ended: " + StoryWords.ending(story))));
        story.deliveries().forEach(notice -> events.add(new Event(notice.getAt(), words.notice(notice))));
        events.sort(Comparator.comparing(Event::at));
        return events;
    }

    /** Aborts of one space in one hour share their explanation. */
    private void aborts() {
        Map<List<Object>, List<PostMortem>> bySpaceAndHour =
                review.aborts().stream().collect(groupingBy(ReviewText::spaceAndHour, LinkedHashMap::new, toList()));
        for (List<PostMortem> group : bySpaceAndHour.values()) {
            PastAbort first = group.get(0).abort();
            out.println();
            line("Why " + title(first.getSystem(), first.getAbort().getDatabase(), first.getKind()) + " ran out:");
            group.stream()
                    .limit(ABORTS_LISTED)
                    .map(one -> one.abort().getAbort())
                    .forEach(abort -> line("  " + words.time(abort.getAt()) + "  " + StoryWords.abort(abort)));
            if (group.size() > ABORTS_LISTED) {
                line("  " + Units.count(group.size() - ABORTS_LISTED, "more request") + " aborted in that hour.");
            }
            FigureWords.why(group.get(0)).forEach(sentence -> line("  " + sentence));
        }
    }

    private void fullestHours() {
        out.println();
        line("No abort is known. Aborts come from the query log, where that is polled or imported.");
        for (Review.FullestHour hour : review.fullest()) {
            Series space = hour.space();
            line(title(space.getSystem(), space.getDatabase(), space.getKind()) + " was fullest in the hour from "
                    + words.time(hour.figures().getAt().truncatedTo(ChronoUnit.HOURS)) + ": "
                    + FigureWords.use(hour.figures()) + ".");
        }
        if (review.fullest().isEmpty()) {
            line(
                    "No use of any space is stored under this name for that time. Check the name, or try an earlier --since.");
        }
    }

    private void ranking() {
        out.println();
        new TextTable<NoiseReport>()
                .text("NOISIEST", NoiseReport::title)
                .text("RULE", NoiseReport::rule)
                .figure("EPISODES", noise -> Units.count(noise.episodes()))
                .figure("PAGES", noise -> Units.count(noise.pages()))
                .figure("IDLE PAGES", noise -> Units.count(noise.idlePages()))
                .figure("ABORTS", noise -> Units.count(noise.aborts()))
                .print(review.ranking().stream().limit(RANKS_LISTED).toList(), out);
    }

    private void idlePages() {
        out.println();
        line("Idle pages, which were followed by neither an abort nor a change of a limit: "
                + Units.count(review.idlePages()) + " of " + Units.count(review.pages()) + ".");
        List<String> yaml = new ArrayList<>();
        for (NoiseReport ranked : review.ranking().stream().limit(RANKS_LISTED).toList()) {
            Quieting.Proposal proposal = ranked.proposal();
            String subject = ranked.title() + ", " + Units.count(ranked.idlePages(), "idle page") + ". ";
            if (proposal != null && proposal.entry() != null) {
                yaml.add("  # " + subject + proposal.note());
                yaml.add("  - " + flowMapping(proposal.entry()));
            } else if (proposal != null) {
                line("No entry for " + subject + proposal.note());
            }
        }
        if (!yaml.isEmpty()) {
            line(
                    "These would quiet them, as the last of the configuration's thresholds. Only aborts in the query log are known.");
            out.println();
            line("thresholds:");
            yaml.forEach(this::line);
        }
    }

    /** A value in JSON is valid YAML, whatever the name. */
    private static String flowMapping(Map<String, Object> entry) {
        return entry.entrySet().stream()
                .map(key -> key.getKey() + ": " + Json.of(key.getValue()))
                .collect(joining(", ", "{", "}"));
    }

    private static List<Object> spaceAndHour(PostMortem one) {
        PastAbort past = one.abort();
        return List.of(
                Names.spaceKey(past.getSystem(), past.getAbort().getDatabase(), past.getKind()),
                past.getAbort().getAt().truncatedTo(ChronoUnit.HOURS));
    }

    private static String title(String system, @Nullable String database, @Nullable SpaceKind kind) {
        return database + (kind == null ? "" : " " + Names.label(kind)) + " on " + system;
    }

    /** Names and comments are users' text, which must neither steer the terminal nor break a line of YAML. */
    private void line(String text) {
        out.println(text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?"));
    }
}
