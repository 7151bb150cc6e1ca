package io.ampwatch.schemas;

/** Users' text in a shell command, where it must stay one word. */
public final class Shell {
    private Shell() {}

    public static String word(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
