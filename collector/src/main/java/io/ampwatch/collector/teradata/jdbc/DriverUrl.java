package io.ampwatch.collector.teradata.jdbc;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A JDBC URL, to which AmpWatch adds the parameters of Teradata's driver that the user has not set. */
record DriverUrl(String text) {
    private static final String PREFIX = "jdbc:teradata://";

    /** A value in single quotes may hold commas. */
    private static final Pattern PARAMETER = Pattern.compile("[/,]\\s*(\\w+)\\s*=\\s*('(?:[^']|'')*+'|[^,]*)");

    /** The keys are the names in upper case. */
    Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>();
        PARAMETER
                .matcher(text)
                .results()
                .forEach(found -> parameters.put(
                        found.group(1).toUpperCase(Locale.ROOT), found.group(2).strip()));
        return parameters;
    }

    DriverUrl withDefault(String name, Object value) {
        if (!text.startsWith(PREFIX) || parameters().containsKey(name)) {
            return this;
        }
        String start = parameters().isEmpty() ? text.replaceFirst("/?$", "/") : text.replaceFirst(",?$", ",");
        return new DriverUrl(start + name + "=" + value);
    }

    /** The text may hold a password. */
    @Override
    public String toString() {
        return "url";
    }
}
