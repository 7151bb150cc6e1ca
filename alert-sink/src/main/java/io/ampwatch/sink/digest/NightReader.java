package io.ampwatch.sink.digest;

import io.ampwatch.schemas.alerts.Rewording;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.LimitChange;
import io.ampwatch.schemas.avro.PastAbort;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.episodes.EpisodeKeys;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.schemas.episodes.Stories;
import io.ampwatch.schemas.episodes.Story;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.sink.receivers.Night;
import io.ampwatch.transport.kafka.Topic;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;

/**
 * Gathers one night for one digest. It streams through the history and keeps only what touches the night. The alerts
 * topic has a week of changes too, so a page is not missed even if the history lags or cannot be read.
 */
final class NightReader {
    private static final Comparator<Story> WEIGHTIEST_FIRST =
            Comparator.comparing((Story page) -> page.endedAt() != null).thenComparing(page -> !page.hadAbort());

    private static final Comparator<Alert> SYSTEMS_THEN_NEWEST = Comparator.comparing(
                    (Alert alert) -> alert.getDatabase() != null)
            .thenComparing(Alert::getStartedAt, Comparator.reverseOrder())
            .thenComparing(Alert::getId);

    private final Archive archive;
    private final Instant from;
    private final Map<String, Episode> episodes = new HashMap<>();
    private final Map<String, Alert> firing = new HashMap<>();
    private final Map<String, PastAbort> aborts = new HashMap<>();
    private final Map<String, LimitChange> changes = new HashMap<>();

    NightReader(Archive archive, Instant from) {
        this.archive = archive;
        this.from = from;
    }

    Night read(Predicate<Alert> wanted, ZoneId zone) {
        archive.history(EpisodeKeys.EPISODES, record -> take((Episode) record));
        archive.alerts(List.of(Topic.ALERTS), this::take);
        archive.alerts(
                List.of(Topic.ALERT_WORDINGS),
                wording -> firing.computeIfPresent(wording.getId(), (id, alert) -> Rewording.apply(alert, wording)));
        List<Alert> warnings = firing.values().stream()
                .filter(alert -> alert.getSeverity() == Severity.WARNING && wanted.test(alert))
                .sorted(SYSTEMS_THEN_NEWEST)
                .toList();
        Map<String, Acknowledgement> acknowledged = acknowledged(warnings);
        List<Story> pages = pages(wanted);
        return Night.of(
                pages,
                warnings.stream().filter(alert -> !isFullSoon(alert)).toList(),
                warnings.stream().filter(NightReader::isFullSoon).toList(),
                acknowledged,
                archive.gaps(),
                zone);
    }

    /** The acknowledgement that holds for each alert that has one, by the alert's id. */
    private Map<String, Acknowledgement> acknowledged(List<Alert> alerts) {
        Map<String, Acknowledgement> open = new HashMap<>();
        alerts.stream()
                .flatMap(alert -> Stream.ofNullable(episodes.get(EpisodeKeys.of(EpisodeUpdates.blank(alert)))))
                .forEach(episode -> episode.getAcknowledgements().stream()
                        .filter(given -> given.getEnding() == null)
                        .forEach(given -> open.put(episode.getId(), given)));
        return open;
    }

    private List<Story> pages(Predicate<Alert> wanted) {
        episodes.values().removeIf(episode -> episode.getEnd() == null && !fires(episode));
        if (episodes.values().stream().noneMatch(episode -> episode.getWorst().getSeverity() == Severity.CRITICAL)) {
            return List.of();
        }
        Instant first = episodes.values().stream()
                .filter(episode -> episode.getWorst().getSeverity() == Severity.CRITICAL)
                .map(episode -> episode.getStartedAt().minus(Stories.LEAD))
                .min(Instant::compareTo)
                .orElseThrow();
        archive.history(EpisodeKeys.ABORTS, record -> take(record, first));
        archive.history(EpisodeKeys.LIMIT_CHANGES, record -> take(record, first));
        return new Stories(aborts.values(), changes.values())
                .of(episodes.values()).stream()
                        .filter(story -> story.wasCriticalSince(from) && wanted.test(asAlert(story.episode())))
                        .sorted(WEIGHTIEST_FIRST)
                        .toList();
    }

    private void take(Alert alert) {
        if (EpisodeUpdates.hasEpisode(alert)) {
            take(EpisodeUpdates.of(alert));
            firing.compute(alert.getId(), (id, before) -> alert.getState() == AlertState.FIRING ? alert : null);
        }
    }

    /** An episode just before the night stays too, since it may have the better claim to an abort. */
    private void take(Episode update) {
        String key = EpisodeKeys.of(update);
        if (!Stories.overlaps(
                episodes.merge(key, update, EpisodeUpdates::merge), from.minus(Stories.LEAD), Instant.MAX)) {
            episodes.remove(key);
        }
    }

    private void take(SpecificRecord record, Instant first) {
        if (record instanceof PastAbort past && !past.getAbort().getAt().isBefore(first)) {
            aborts.put(EpisodeKeys.of(past), past);
        } else if (record instanceof LimitChange change && !change.getAt().isBefore(first)) {
            changes.put(EpisodeKeys.of(change), change);
        }
    }

    private boolean fires(Episode episode) {
        Alert alert = firing.get(episode.getId());
        return alert != null && alert.getStartedAt().equals(episode.getStartedAt());
    }

    private static boolean isFullSoon(Alert alert) {
        return alert.getRule().equals(RuleType.CAPACITY.label());
    }

    /** Routes and silences are held against alerts. */
    private static Alert asAlert(Episode episode) {
        return new Alert(
                episode.getId(),
                episode.getRule(),
                AlertState.FIRING,
                episode.getWorst().getSeverity(),
                episode.getStartedAt(),
                episode.getStartedAt(),
                episode.getWorst().getAt(),
                episode.getSystem(),
                episode.getDatabase(),
                episode.getKind(),
                null,
                episode.getReasons(),
                episode.getWorst().getCause(),
                episode.getWorst().getSummary(),
                "",
                "",
                0L,
                false);
    }
}
