package io.ampwatch.rules;

/** Users' names in Teradata SQL, where they must stay names. */
final class Sql {
    private Sql() {}

    static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** For comparing with a dictionary column, which in ANSI mode would otherwise go by case. */
    static String text(String name) {
        return "'" + name.replace("'", "''") + "' (NOT CASESPECIFIC)";
    }
}
