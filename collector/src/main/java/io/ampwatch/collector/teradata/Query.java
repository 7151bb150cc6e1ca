package io.ampwatch.collector.teradata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One file of SQL, as it is sent to a system. A line that ends in a mark is left out where it does not apply. */
public enum Query {
    SESSION,
    SPACE_SUMMARY,
    SPACE,
    OWNERS,
    SESSIONS,
    ERRORS,
    MAPS,
    TABLES,
    STATISTICS,
    COUNTERS,
    ESTIMATE,
    DOCTOR_CLOCK,
    DOCTOR_LIMITS,
    DOCTOR_LOG,
    GRANTS;

    private static final String RECENT = "-- 16.10 and later";
    private static final String WATCH_LIST = "-- the watch list, or else left out";

    public String file() {
        return Names.label(this).replace('_', '-') + ".sql";
    }

    /** The file as a DBA would approve it, with its comments. */
    public String text(@Nullable String viewsDatabase) {
        try (InputStream in = requireNonNull(Query.class.getResourceAsStream("/sql/" + file()))) {
            String text = new String(in.readAllBytes(), UTF_8);
            return viewsDatabase == null ? text : text.replace("DBC.", Sql.name(viewsDatabase) + ".");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean needsRecentRelease() {
        return text(null).contains(RECENT);
    }

    /** With a marker for each of the values. */
    String statement(@Nullable String viewsDatabase, boolean oldRelease, int values) {
        return text(viewsDatabase)
                .lines()
                .filter(line -> !line.startsWith("--") && !(oldRelease && line.endsWith(RECENT)))
                .filter(line -> values > 0 || !line.endsWith(WATCH_LIST))
                .map(line -> line.replace(RECENT, "").replace(WATCH_LIST, "").stripTrailing())
                .collect(Collectors.joining("\n"))
                .replace("IN (?)", "IN (" + String.join(", ", Collections.nCopies(values, "?")) + ")");
    }
}
