package io.ampwatch.schemas.text;

/** Users' names in Teradata SQL, where they must stay names. */
public final class Sql {
    private Sql() {}

    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** For comparing with a dictionary column, which in ANSI mode would otherwise go by case. */
    public static String text(String name) {
        return literal(name) + " (NOT CASESPECIFIC)";
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
