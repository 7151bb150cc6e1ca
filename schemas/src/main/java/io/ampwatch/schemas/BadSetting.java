package io.ampwatch.schemas;

import org.jspecify.annotations.Nullable;

/** A settings record's refusal of one of its keys. The key lets the reader of the file name the line. */
public final class BadSetting extends Refusal {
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

    public static int within(String key, int value, int lowest, int highest) {
        if (value < lowest || value > highest) {
            throw new BadSetting(key, "must be from " + lowest + " to " + highest);
        }
        return value;
    }
}
