package io.ampwatch.collector.teradata.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One file of SQL. A line that ends in a mark, such as "-- 16.10 and later", is left out where it does not apply. */
public enum Query {
    SESSION,
    SPACE_SUMMARY,
    SPACE,
    OWNERS,
    PROFILES,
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

    /**
     * A statement that is ready to send.
     *
     * @param leftOut the words of the lines that were left out for an older release
     */
    record Variant(String sql, Set<String> leftOut) {}

    private static final List<String> RELEASE_MARKS =
            List.of("-- 16.10 and later", "-- 16.00 and later", "-- where the release has it");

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

    /** The whole statement, with no line left out for an older release. */
    public String statement(@Nullable String viewsDatabase) {
        return variants(viewsDatabase, 0).get(0).sql();
    }

    /** The statements to try in turn: the whole one first, then those without some of the marked lines. */
    public List<Variant> variants(@Nullable String viewsDatabase, int values) {
        List<String> lines = text(viewsDatabase)
                .lines()
                .filter(line -> !line.startsWith("--") && (values > 0 || !line.endsWith(WATCH_LIST)))
                .toList();
        List<List<String>> choices = new ArrayList<>(List.of(lines));
        for (String mark : RELEASE_MARKS) {
            choices.addAll(choices.stream()
                    .map(kept ->
                            kept.stream().filter(line -> !line.endsWith(mark)).toList())
                    .toList());
        }
        return choices.stream()
                .distinct()
                .map(kept -> variant(lines, kept, values))
                .toList();
    }

    private static Variant variant(List<String> lines, List<String> kept, int values) {
        String sql = String.join("\n", kept).replace(" " + WATCH_LIST, "");
        for (String mark : RELEASE_MARKS) {
            sql = sql.replace(" " + mark, "");
        }
        return new Variant(
                sql.replace("IN (?)", "IN (" + String.join(", ", Collections.nCopies(values, "?")) + ")"),
                lines.stream()
                        .filter(line -> !kept.contains(line))
                        .flatMap(line -> Arrays.stream(line.split("\\W+")))
                        .collect(Collectors.toSet()));
    }
}
