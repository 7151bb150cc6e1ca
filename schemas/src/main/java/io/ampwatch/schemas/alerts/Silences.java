package io.ampwatch.schemas.alerts;

import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.BadUsage;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** Makes and ends silences, for the command line and the console alike. */
public final class Silences {
    /** With its id, this is a silence's key in Kafka. */
    public static final String KEY_PREFIX = "silence/";

    private static final Duration LONGEST = Duration.ofDays(366);
    private static final int ID_LENGTH = 8;

    private Silences() {}

    public static Silence of(Matchers matchers, Instant start, Instant end, String author, String comment) {
        checkSpan(start, end);
        if (comment.isBlank() || !comment.matches("[^\\p{Cc}]{1,500}")) {
            throw new BadSetting("comment", "must be 1 to 500 characters on one line");
        }
        String id = UUID.randomUUID().toString().substring(0, ID_LENGTH);
        return new Silence(id, matchers, start, end, author, comment);
    }

    public static String key(Silence silence) {
        return KEY_PREFIX + silence.getId();
    }

    /** The same silence with another end, which brings back one that has ended. */
    public static Silence until(Silence silence, Instant end) {
        checkSpan(silence.getStartsAt(), end);
        return ended(silence, end);
    }

    public static Silence ended(Silence silence, Instant now) {
        return new Silence(
                silence.getId(),
                silence.getMatchers(),
                silence.getStartsAt(),
                now,
                silence.getAuthor(),
                silence.getComment());
    }

    private static void checkSpan(Instant start, Instant end) {
        if (!end.isAfter(start) || end.isAfter(start.plus(LONGEST))) {
            throw new BadUsage("a silence must end after it begins, and within a year");
        }
    }
}
