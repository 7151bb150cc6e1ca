package io.ampwatch.schemas.refusals;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A settings record's refusal of one of its keys. The key lets the reader of the file name the line. */
public final class BadSetting extends BadUsage {
    private final String key;

    public BadSetting(String key, String problem) {
        super(problem);
        this.key = key;
    }

    public String key() {
        return key;
    }

    public static <T> T required(String key, @Nullable T value) {
        if (value == null) {
            throw new BadSetting(key, "is missing");
        }
        return value;
    }

    public static void onlyKnownKeys(Iterator<String> keys, List<String> known) {
        keys.forEachRemaining(key -> {
            if (!known.contains(key)) {
                throw new BadSetting(key, "is not a known key; known here: " + String.join(", ", known));
            }
        });
    }

    public static ZoneId zone(String key, String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new BadSetting(key, "must be a time zone such as Europe/Paris or +02:00");
        }
    }

    public static LocalTime clock(String key, @Nullable String text) {
        try {
            return LocalTime.parse(required(key, text), DateTimeFormatter.ofPattern("H:mm", Locale.ROOT));
        } catch (DateTimeException e) {
            throw new BadSetting(key, "must be a time of day such as 22:30");
        }
    }

    public static int within(String key, int value, int lowest, int highest) {
        if (value < lowest || value > highest) {
            throw new BadSetting(key, "must be from " + lowest + " to " + highest);
        }
        return value;
    }
}
