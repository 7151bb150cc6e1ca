package io.ampwatch.sink.receivers;

/** Cuts users' text to a vendor's limits, and escapes it for the vendor's markup. */
final class Text {
    private static final String SQL_CUT = "-- The rest is in the console.\n";

    private Text() {}

    /** The limit is in UTF-16 units. No character is cut in half. */
    static String cut(String text, int limit) {
        if (text.length() <= limit) {
            return text;
        }
        return text.substring(0, Character.isLowSurrogate(text.charAt(limit - 1)) ? limit - 2 : limit - 1) + "…";
    }

    /** Cuts after a whole statement, since half of one could mean something else. */
    static String cutSql(String sql, int limit) {
        if (sql.length() <= limit) {
            return sql;
        }
        int end = sql.lastIndexOf(";\n", limit - SQL_CUT.length() - 2);
        return (end < 0 ? "" : sql.substring(0, end + 2)) + SQL_CUT;
    }

    static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    static String escapedAndCut(String text, int limit) {
        return cut(escaped(text), limit).replaceFirst("&[a-z]*…$", "…");
    }
}
