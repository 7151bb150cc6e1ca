package io.ampwatch.schemas.text;

/** A user's text inside a message. */
public final class Quoted {
    private static final int LONGEST = 140;

    private Quoted() {}

    /** Short, on one line, and without terminal escapes. */
    public static String of(String text) {
        String shown = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
        return '"' + shown.replaceAll("\\p{Cc}", "?") + '"';
    }
}
