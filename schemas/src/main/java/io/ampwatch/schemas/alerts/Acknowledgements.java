package io.ampwatch.schemas.alerts;

import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.refusals.BadSetting;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Makes and ends acknowledgements, and decides for the sink and the console alike whether one still holds. */
public final class Acknowledgements {
    /** With its alert's id, this is an acknowledgement's key in Kafka. */
    public static final String KEY_PREFIX = "acknowledgement/";

    /** A critical cannot rise in severity, but its space can still run out of room, and a request can abort. */
    private static final List<Set<String>> GRAVE_REASONS =
            List.of(Set.of("no-room", "amp-hard-limit", "global-hard-limit"), Set.of("aborted"));

    private Acknowledgements() {}

    public static AcknowledgedAlert of(Alert alert, Instant now, String author, String note) {
        if (!note.matches("[^\\p{Cc}]{0,500}")) {
            throw new BadSetting("note", "must be at most 500 characters on one line");
        }
        return new AcknowledgedAlert(alert, new Acknowledgement(now, author, note.strip(), null, null));
    }

    public static AcknowledgedAlert ended(AcknowledgedAlert given, Instant now, AcknowledgementEnd ending) {
        Acknowledgement open = given.getAcknowledgement();
        return new AcknowledgedAlert(
                given.getAlert(), new Acknowledgement(open.getAt(), open.getAuthor(), open.getNote(), now, ending));
    }

    public static String key(AcknowledgedAlert given) {
        return KEY_PREFIX + given.getAlert().getId();
    }

    public static boolean holds(AcknowledgedAlert given, Alert current) {
        return !hasEnded(given) && isOfEpisode(given, current) && !isWorse(current, given.getAlert());
    }

    public static boolean hasEnded(AcknowledgedAlert given) {
        return given.getAcknowledgement().getEnding() != null;
    }

    /** Whether the alert still fires, and has not resolved in between. */
    public static boolean isOfEpisode(AcknowledgedAlert given, Alert current) {
        return current.getState() == AlertState.FIRING
                && current.getStartedAt().equals(given.getAlert().getStartedAt());
    }

    /** An alert's time is that of its last change of severity, so another time at the same severity tells of a relapse. */
    public static boolean isWorse(Alert current, Alert before) {
        int rise = current.getSeverity().compareTo(before.getSeverity());
        return rise > 0
                || (rise == 0 && !current.getAt().equals(before.getAt()))
                || GRAVE_REASONS.stream()
                        .anyMatch(grave -> Collections.disjoint(grave, before.getReasons())
                                && !Collections.disjoint(grave, current.getReasons()));
    }
}
