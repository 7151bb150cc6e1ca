package io.ampwatch.schemas;

import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Silence;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Makes and ends silences, for the command line and the console alike. */
public final class Silences {
    /** With its id, this is a silence's key in Kafka. */
    public static final String KEY_PREFIX = "silence/";

    private static final Duration LONGEST = Duration.ofDays(366);
    private static final Pattern LENGTH = Pattern.compile(
            "(?:(\\d{1,6})d)?(?:(\\d{1,6})h)?(?:(\\d{1,6})m)?(?:(\\d{1,6})s)?", Pattern.CASE_INSENSITIVE);
    private static final int ID_LENGTH = 8;

    private Silences() {}

    /** Such as 90m, 2h or 1d12h. */
    public static Duration length(String key, String text) {
        if (text.isEmpty() || !LENGTH.matcher(text).matches()) {
            throw new BadSetting(key, "must be a length of time such as 90m, 2h or 1d12h");
        }
        return Duration.parse(("P" + text.toUpperCase(Locale.ROOT)).replaceFirst("^(P(?:\\d+D)?+)(?=\\d)", "$1T"));
    }

    public static Silence of(Matchers matchers, Instant start, Instant end, String author, String comment) {
        if (!end.isAfter(start) || end.isAfter(start.plus(LONGEST))) {
            throw new Refusal("a silence must end after it begins, and within a year");
        }
        if (comment.isBlank() || !comment.matches("[^\\p{Cc}]{1,500}")) {
            throw new BadSetting("comment", "must be 1 to 500 characters on one line");
        }
        String id = UUID.randomUUID().toString().substring(0, ID_LENGTH);
        return new Silence(id, matchers, start, end, author, comment);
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
}
