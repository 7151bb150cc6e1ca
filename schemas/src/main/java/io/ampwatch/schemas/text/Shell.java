package io.ampwatch.schemas.text;

/** Users' text in a shell command, where it must stay one word. */
public final class Shell {
    private Shell() {}

    public static String word(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
