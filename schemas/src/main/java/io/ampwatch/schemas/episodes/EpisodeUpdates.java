package io.ampwatch.schemas.episodes;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ampwatch.schemas.alerts.Probes;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.EndKind;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.EpisodeEnd;
import io.ampwatch.schemas.avro.Highs;
import io.ampwatch.schemas.avro.Hold;
import io.ampwatch.schemas.avro.Notice;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SeverityChange;
import io.ampwatch.schemas.avro.SpaceFigures;
import io.ampwatch.schemas.avro.WorstMoment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Makes the updates of an episode, and merges them. Merging depends neither on order nor on repeats. */
public final class EpisodeUpdates {
    /** A list keeps so many entries from its start, and as many from its end. */
    private static final int KEPT_AT_EACH_END = 12;

    /**
     * Only whole percents count, or a space that creeps up would be reported with each sample. Of two moments that are as
     * bad, the one that knows more wins, and then the earlier.
     */
    private static final Comparator<WorstMoment> BY_GRAVITY = comparing(WorstMoment::getSeverity)
            .thenComparing(moment -> !moment.getSummary().isEmpty())
            .thenComparingInt(WorstMoment::getFillPercent)
            .thenComparing(WorstMoment::getFigures, nullsFirst(comparing(EpisodeUpdates::namesCulprit)))
            .thenComparing(moment -> moment.getCause() != Cause.UNKNOWN)
            .thenComparing(WorstMoment::getAt, reverseOrder())
            .thenComparing(moment -> moment.getSummary().length())
            .thenComparing(WorstMoment::toString);

    private static final Comparator<EpisodeEnd> BY_CERTAINTY = comparing(
                    (EpisodeEnd end) -> end.getKind() != EndKind.UNRECORDED)
            .thenComparing(EpisodeEnd::getAt, reverseOrder())
            .thenComparing(EpisodeEnd::toString);

    private static final Comparator<SeverityChange> CHANGES =
            comparing(SeverityChange::getAt).thenComparing(SeverityChange::getSeverity);

    private static final Comparator<Hold> HOLDS = Comparator.<Hold, String>comparing(
                    Hold::getSilence, nullsFirst(naturalOrder()))
            .thenComparing(Hold::getComment);

    private static final Comparator<Notice> NOTICES = comparing(Notice::getChangedAt)
            .thenComparing(Notice::getState)
            .thenComparing(Notice::getSeverity)
            .thenComparing(Notice::getReminder)
            .thenComparing(Notice::getOutcome);

    private static final Comparator<Acknowledgement> ACKNOWLEDGEMENTS =
            comparing(Acknowledgement::getAt).thenComparing(Acknowledgement::getAuthor);
    private static final Comparator<Acknowledgement> FIRST_TO_END = Comparator.<Acknowledgement, Instant>comparing(
                    Acknowledgement::getEndedAt, Comparator.nullsLast(naturalOrder()))
            .thenComparing(Acknowledgement::toString);

    private EpisodeUpdates() {}

    /** Warnings and criticals have episodes. Advice has none. */
    public static boolean hasEpisode(Alert alert) {
        return alert.getSeverity() != Severity.INFO && alert.getTable() == null && !Probes.isEcho(alert);
    }

    /** An update that only says which episode the alert is in. Its sender adds what it knows. */
    public static Episode blank(Alert alert) {
        return new Episode(
                alert.getId(),
                alert.getRule(),
                alert.getSystem(),
                alert.getDatabase(),
                alert.getKind(),
                alert.getStartedAt(),
                new WorstMoment(alert.getStartedAt(), alert.getSeverity(), alert.getCause(), "", null, 0),
                List.of(),
                List.of(),
                List.of(),
                new Highs(0, 0, null),
                null,
                List.of(),
                List.of(),
                List.of());
    }

    /** All that a record of the alert says. */
    public static Episode of(Alert alert) {
        Episode update = blank(alert);
        if (alert.getState() == AlertState.RESOLVED) {
            update.setEnd(new EpisodeEnd(alert.getAt(), endKind(alert), alert.getSummary()));
            return update;
        }
        update.setWorst(new WorstMoment(
                alert.getSampledAt(), alert.getSeverity(), alert.getCause(), alert.getSummary(), null, 0));
        update.setSeverities(List.of(new SeverityChange(alert.getAt(), alert.getSeverity())));
        update.setReasons(union(alert.getReasons(), List.of()));
        update.setCriticalReasons(alert.getSeverity() == Severity.CRITICAL ? update.getReasons() : List.of());
        return update;
    }

    public static Episode of(AcknowledgedAlert given) {
        Episode update = blank(given.getAlert());
        update.setAcknowledgements(List.of(given.getAcknowledgement()));
        return update;
    }

    /** Of two updates of one episode. The names are spelled as at its worst moment. */
    public static Episode merge(Episode one, Episode other) {
        Episode worse = Collections.max(
                List.of(one, other),
                comparing(Episode::getWorst, BY_GRAVITY)
                        .thenComparing(episode -> episode.getSystem() + '/' + episode.getDatabase()));
        return new Episode(
                worse.getId(),
                worse.getRule(),
                worse.getSystem(),
                worse.getDatabase(),
                worse.getKind(),
                worse.getStartedAt(),
                worse.getWorst(),
                ends(join(both(one.getSeverities(), other.getSeverities()), CHANGES, (same, again) -> same)),
                union(one.getReasons(), other.getReasons()),
                union(one.getCriticalReasons(), other.getCriticalReasons()),
                merge(one.getHighs(), other.getHighs()),
                Stream.concat(Stream.ofNullable(one.getEnd()), Stream.ofNullable(other.getEnd()))
                        .max(BY_CERTAINTY)
                        .orElse(null),
                holds(both(one.getHolds(), other.getHolds())),
                notices(both(one.getNotices(), other.getNotices())),
                ends(join(
                        both(one.getAcknowledgements(), other.getAcknowledgements()),
                        ACKNOWLEDGEMENTS,
                        BinaryOperator.minBy(FIRST_TO_END))));
    }

    /** Whether two notices of one receiver are merged into one. */
    public static boolean isSameNotice(Notice one, Notice other) {
        return NOTICES.compare(one, other) == 0;
    }

    private static EndKind endKind(Alert resolved) {
        return switch (String.join(",", resolved.getReasons())) {
            case "gone" -> EndKind.GONE;
            case "forgotten" -> EndKind.FORGOTTEN;
            case "ignored" -> EndKind.IGNORED;
            case "cleared" -> EndKind.UNRECORDED;
            default -> EndKind.CLEARED;
        };
    }

    /**
     * The sink reports a hold again after each start, so the earliest report counts. A hold may thus move forward in the
     * list, and which ones come last would depend on the order of the updates.
     */
    private static List<Hold> holds(List<Hold> all) {
        List<Hold> distinct = join(all, HOLDS, BinaryOperator.minBy(comparing(Hold::getAt)));
        return distinct.stream()
                .sorted(comparing(Hold::getAt))
                .limit(2 * KEPT_AT_EACH_END)
                .toList();
    }

    private static List<Notice> notices(List<Notice> all) {
        return all.stream().collect(groupingBy(Notice::getReceiver, TreeMap::new, toList())).values().stream()
                .flatMap(own -> ends(join(own, NOTICES, EpisodeUpdates::merge)).stream())
                .toList();
    }

    private static Highs merge(Highs one, Highs other) {
        return new Highs(
                Math.max(one.getFillPercent(), other.getFillPercent()),
                Math.max(one.getPeakPercent(), other.getPeakPercent()),
                Stream.concat(Stream.ofNullable(one.getPageMinutes()), Stream.ofNullable(other.getPageMinutes()))
                        .min(naturalOrder())
                        .orElse(null));
    }

    private static Notice merge(Notice one, Notice other) {
        Notice last = Collections.max(
                List.of(one, other), comparing(Notice::getLastAt).thenComparing(Notice::getReason));
        return new Notice(
                last.getReceiver(),
                last.getChangedAt(),
                last.getState(),
                last.getSeverity(),
                last.getReminder(),
                last.getOutcome(),
                Collections.min(List.of(one.getAt(), other.getAt())),
                last.getLastAt(),
                last.getReason());
    }

    /** Sorts the entries, and makes one of those that the order cannot tell apart. */
    private static <T> List<T> join(List<T> all, Comparator<T> order, BinaryOperator<T> merge) {
        TreeMap<T, T> joined = new TreeMap<>(order);
        all.forEach(entry -> joined.merge(entry, entry, merge));
        return List.copyOf(joined.values());
    }

    private static <T> List<T> ends(List<T> sorted) {
        return sorted.size() <= 2 * KEPT_AT_EACH_END
                ? sorted
                : both(
                        sorted.subList(0, KEPT_AT_EACH_END),
                        sorted.subList(sorted.size() - KEPT_AT_EACH_END, sorted.size()));
    }

    private static List<String> union(List<String> one, List<String> other) {
        return both(one, other).stream().distinct().sorted().toList();
    }

    private static <T> List<T> both(List<T> one, List<T> other) {
        List<T> all = new ArrayList<>(one);
        all.addAll(other);
        return all;
    }

    private static boolean namesCulprit(SpaceFigures figures) {
        return figures.getSession() != null || !figures.getTables().isEmpty();
    }
}
