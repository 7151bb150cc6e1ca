package io.ampwatch.collector.teradata.doctor;

import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.schemas.text.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What grants.sql gives on one object. {@code doctor} takes its advice from here, so it never asks for more.
 *
 * @param columns those that may be read, or 1 if all may
 */
record Grant(String object, String columns, String sql) {
    private static final String TO_USER = " TO ampwatch;";

    /** A grant that names no object belongs to the one on the line before it. */
    private static final Pattern GRANT = Pattern.compile(
            "(?m)^(?:-- )?(GRANT [A-Z ]+?(?: \\((.*?)\\))? ON (.+)" + TO_USER + "(?:\\RGRANT \\w+" + TO_USER + ")?)$");

    static List<Grant> all(@Nullable String viewsDatabase, String user) {
        List<Grant> grants = new ArrayList<>();
        for (Matcher found = GRANT.matcher(Query.GRANTS.text(viewsDatabase)); found.find(); ) {
            grants.add(new Grant(
                    found.group(3),
                    Objects.requireNonNullElse(found.group(2), "1"),
                    found.group(1).replaceAll("\\R", " ").replace(TO_USER, " TO " + Sql.name(user) + ";")));
        }
        return grants;
    }

    boolean isNeededBy(Query query, @Nullable String viewsDatabase) {
        return isForEachDatabase()
                ? query == Query.ESTIMATE
                : query.statement(viewsDatabase).contains(object);
    }

    boolean isForEachDatabase() {
        return object.equals("<database>");
    }

    boolean isOnFunction() {
        return sql.startsWith("GRANT EXECUTE FUNCTION");
    }

    /** A query that reads no row, and fails if the right to select is lacking. */
    String probe() {
        return "LOCKING ROW FOR ACCESS SELECT " + columns + " FROM " + object + " WHERE 1 = 0;";
    }
}
