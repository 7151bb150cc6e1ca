package io.ampwatch.schemas;

/** A fault that the user can mend, told in one line that names the place and the cause. It holds no secret. */
public class Refusal extends RuntimeException {
    /** Apart from 1 and 2, with which {@code check} reports a warning and a critical. */
    public static final int EXIT_STATUS = 3;

    private static final int LONGEST_QUOTE = 140;

    public Refusal(String message) {
        super(message, null, false, false);
    }

    /** The same fault, with its place put in front. */
    public Refusal at(String place) {
        return new Refusal(place + ": " + getMessage());
    }

    /** Quotes a user's text for a message: short, on one line, and without terminal escapes. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", "?") + '"';
    }
}
