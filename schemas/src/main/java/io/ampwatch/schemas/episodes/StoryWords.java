package io.ampwatch.schemas.episodes;

import static java.util.stream.Collectors.joining;

import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.EpisodeEnd;
import io.ampwatch.schemas.avro.Hold;
import io.ampwatch.schemas.avro.LimitChange;
import io.ampwatch.schemas.avro.LimitsInForce;
import io.ampwatch.schemas.avro.Notice;
import io.ampwatch.schemas.avro.SeverityChange;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The parts of a {@link Story} in words, with times in one zone. */
public record StoryWords(ZoneId zone) {
    private static final DateTimeFormatter DAY_AND_CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm z", Locale.US);
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);

    public String time(Instant time) {
        return DAY_AND_CLOCK.format(time.atZone(zone));
    }

    /** Without the day, if that is the day of {@code known}. */
    public String time(Instant time, Instant known) {
        return LocalDate.ofInstant(time, zone).equals(LocalDate.ofInstant(known, zone))
                ? CLOCK.format(time.atZone(zone))
                : time(time);
    }

    /** What came of an episode, and who was told, in a few sentences. */
    public String outcome(Story story) {
        Instant start = story.episode().getStartedAt();
        List<String> sentences = new ArrayList<>();
        if (!story.aborts().isEmpty()) {
            sentences.add(Units.count(story.aborts().size(), "request") + " aborted, "
                    + (story.aborts().size() > 1 ? "the first " : "") + "at "
                    + time(story.aborts().get(0).getAbort().getAt(), start));
        } else if (story.hadAbort()) {
            sentences.add("A request aborted");
        }
        EpisodeEnd end = story.episode().getEnd();
        sentences.add(end == null ? stillFiring(story) : "Ended at " + time(end.getAt(), start) + ": " + ending(story));
        if (!story.told().isEmpty()) {
            sentences.add("Told: " + String.join(", ", story.told()));
        }
        if (!story.untold().isEmpty()) {
            sentences.add("Not reached: " + String.join(", ", story.untold()));
        }
        List<Acknowledgement> acknowledgements = story.episode().getAcknowledgements();
        if (!acknowledgements.isEmpty()) {
            sentences.add(acknowledged(acknowledgements.get(acknowledgements.size() - 1), start));
        }
        if (!story.episode().getHolds().isEmpty()) {
            sentences.add(story.episode().getHolds().stream()
                    .limit(2)
                    .map(StoryWords::hold)
                    .collect(joining(", ", "Held by ", "")));
        }
        return String.join(". ", sentences) + ".";
    }

    private String stillFiring(Story story) {
        List<SeverityChange> changes = story.episode().getSeverities();
        SeverityChange last = changes.isEmpty() ? null : changes.get(changes.size() - 1);
        return last == null || last.getSeverity() == story.severity()
                ? "Still firing"
                : "Still firing, as a " + Names.label(last.getSeverity()) + " since "
                        + time(last.getAt(), story.episode().getStartedAt());
    }

    /** How it ended. */
    public static String ending(Story story) {
        EpisodeEnd end = story.episode().getEnd();
        if (end == null) {
            return "it still fires";
        }
        return switch (end.getKind()) {
            case CLEARED ->
                story.endingChange()
                        .map(change -> "it cleared after " + change(change))
                        .orElse("it cleared");
            case GONE -> "the space is gone";
            case FORGOTTEN -> "it was forgotten on request";
            case IGNORED -> "the configuration now ignores it";
            case UNRECORDED -> "it was over by then, and Kafka had lost the record of its end";
        };
    }

    public static String change(LimitChange change) {
        LimitsInForce before = change.getBefore();
        LimitsInForce after = change.getAfter();
        List<String> parts = new ArrayList<>();
        if (before.getLimitBytes() != after.getLimitBytes()) {
            parts.add("the limit went from " + Units.bytes(before.getLimitBytes()) + " to "
                    + Units.bytes(after.getLimitBytes()));
        }
        if (before.getSkewPercent() != after.getSkewPercent()) {
            parts.add("SKEW went from " + before.getSkewPercent() + "% to " + after.getSkewPercent() + "%");
        }
        return String.join(" and ", parts);
    }

    public static String abort(Abort abort) {
        return "a request of " + abort.getUser() + " (session " + abort.getSessionNo() + ") aborted with error "
                + abort.getErrorCode();
    }

    public static String hold(Hold hold) {
        return hold.getSilence() == null
                ? "the maintenance window " + hold.getComment()
                : "silence " + hold.getSilence() + " of " + hold.getAuthor() + " (" + hold.getComment() + ")";
    }

    /** Who acknowledged an alert when, and why that ended if it has. */
    public String acknowledged(Acknowledgement given, Instant known) {
        Instant end = given.getEndedAt();
        return "Acknowledged at " + time(given.getAt(), known) + " by " + acknowledger(given)
                + (end == null ? "" : ", until " + ending(given) + " at " + time(end, given.getAt()));
    }

    public static String acknowledger(Acknowledgement given) {
        return given.getAuthor() + (given.getNote().isEmpty() ? "" : " (" + given.getNote() + ")");
    }

    /** For one that has ended. */
    public static String ending(Acknowledgement given) {
        return given.getEnding() == AcknowledgementEnd.WORSE ? "the alert got worse" : "it was taken back";
    }

    public String notice(Notice notice) {
        String change = notice.getState() == AlertState.RESOLVED ? "resolve" : Names.label(notice.getSeverity());
        String what = (notice.getReminder() ? "a reminder of the " : "the ") + change;
        String words = switch (notice.getOutcome()) {
            case ACCEPTED -> notice.getReceiver() + " accepted " + what;
            case REFUSED -> notice.getReceiver() + " refused " + what;
            case FAILED -> what + " failed to reach " + notice.getReceiver();
        };
        boolean repeated = Duration.between(notice.getAt(), notice.getLastAt()).toMinutes() > 0;
        return words
                + (notice.getReason().isEmpty() ? "" : " (" + notice.getReason() + ")")
                + (repeated ? ", and so on until " + time(notice.getLastAt(), notice.getAt()) : "");
    }
}
