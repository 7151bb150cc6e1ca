package io.ampwatch.sink.receivers;

import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.episodes.Story;
import io.ampwatch.schemas.episodes.StoryWords;
import io.ampwatch.schemas.text.Units;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a digest says ahead of its findings.
 *
 * @param acknowledged who is on each of the warnings, by the alert's id
 * @param gaps what could not be read, and so may be missing from any part of the digest
 * @param reached the ids of the addresses that have the digest, which without findings has no part to note them in
 */
public record Night(
        Top<Story> pages,
        Top<Alert> warnings,
        Top<Alert> fullSoon,
        Map<String, Acknowledgement> acknowledged,
        List<String> gaps,
        ZoneId zone,
        Set<String> reached) {
    /** The first entries of a list, and how many it had. */
    public record Top<T>(List<T> first, int count) {
        private static final int KEPT = 50;

        static <T> Top<T> of(List<T> all) {
            return new Top<>(all.stream().limit(KEPT).toList(), all.size());
        }
    }

    /** Each list has its weightiest entries first. */
    public static Night of(
            List<Story> pages,
            List<Alert> warnings,
            List<Alert> fullSoon,
            Map<String, Acknowledgement> acknowledged,
            List<String> gaps,
            ZoneId zone) {
        return new Night(
                Top.of(pages),
                Top.of(warnings),
                Top.of(fullSoon),
                acknowledged,
                gaps,
                zone,
                ConcurrentHashMap.newKeySet());
    }

    /** That of any message that is no digest. */
    public static Night none() {
        return of(List.of(), List.of(), List.of(), Map.of(), List.of(), ZoneOffset.UTC);
    }

    public boolean isEmpty() {
        return pages.count() + warnings.count() + fullSoon.count() + gaps.size() == 0;
    }

    /** Those that are not empty. No heading names a number of days, since each database may have its own warnDays. */
    List<Section> sections() {
        return Stream.of(
                        new Section("INCOMPLETE", gaps, gaps.size()),
                        section(Units.count(pages.count(), "page"), pages, this::line),
                        section(Units.count(warnings.count(), "open warning"), warnings, this::line),
                        section(Units.count(fullSoon.count()) + " forecast to run out", fullSoon, this::line))
                .filter(section -> section.count() > 0)
                .toList();
    }

    private static <T> Section section(String heading, Top<T> entries, Function<T, String> line) {
        return new Section(heading, entries.first().stream().map(line).toList(), entries.count());
    }

    private String line(Alert warning) {
        Acknowledgement given = acknowledged.get(warning.getId());
        return warning.getSummary() + (given == null ? "" : " Acknowledged by " + StoryWords.acknowledger(given) + ".");
    }

    /** The outcome comes before the alert's own words, since a chat cuts the end of a long line. */
    private String line(Story page) {
        StoryWords words = new StoryWords(zone);
        Episode episode = page.episode();
        String worst = episode.getWorst().getSummary().replace(page.title() + ": ", "");
        return words.time(episode.getStartedAt()) + ", " + page.title() + " (" + episode.getRule() + "). "
                + words.outcome(page) + (worst.isEmpty() ? "" : " At worst: " + worst);
    }
}
