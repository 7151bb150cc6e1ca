package io.ampwatch.rules.remedies;

import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of a database that weigh most on one AMP, and those that grew most. */
public record CulpritTables(Culprits known, int amp) {
    private static final Duration RECENT = Duration.ofDays(8);
    private static final int LISTED = 3;

    /** A table with less than this share of the AMP's use explains nothing. */
    private static final double TELLING_SHARE = 0.1;

    /** Exact on the table's own hottest AMP, and a mean on any other. */
    public static long bytesOn(int amp, Culprit table) {
        return table.getHottestAmp() == amp ? table.getHottestAmpBytes() : table.getOtherAmpBytes();
    }

    static boolean isRecent(Culprits known, Instant at) {
        return Duration.between(known.getSampledAt(), at).abs().compareTo(RECENT) <= 0;
    }

    String summary(long ampBytes) {
        long telling = (long) (TELLING_SHARE * ampBytes);
        return list(". Most on AMP " + amp + ": ", this::bytes, telling, Culprit::getTable, "")
                + list(". Grew most: ", Culprit::getGrownBytes, telling, Culprit::getTable, "");
    }

    String comments() {
        String when = "-- At " + Units.time(known.getSampledAt()) + ", ";
        Function<Culprit, String> name = table -> Sql.name(table.getTable());
        return list(when + "the most on AMP " + amp + " was in ", this::bytes, 0, name, ".\n")
                + list(when + "these had grown most: ", Culprit::getGrownBytes, 0, name, ".\n");
    }

    /** The table that holds the most on this AMP above its share. */
    Optional<String> mostSkewed() {
        return top(table -> bytes(table) - table.getOtherAmpBytes(), 0)
                .findFirst()
                .map(Culprit::getTable);
    }

    private long bytes(Culprit table) {
        return bytesOn(amp, table);
    }

    private String list(
            String start, ToLongFunction<Culprit> bytes, long above, Function<Culprit, String> name, String end) {
        String tables = top(bytes, above)
                .map(table -> name.apply(table) + " (" + Units.bytes(bytes.applyAsLong(table)) + ")")
                .collect(Collectors.joining(", "));
        return tables.isEmpty() ? "" : start + tables + end;
    }

    private Stream<Culprit> top(ToLongFunction<Culprit> bytes, long above) {
        return known.getTables().stream()
                .filter(table -> bytes.applyAsLong(table) > above)
                .sorted(Comparator.comparingLong(bytes).reversed())
                .limit(LISTED);
    }
}
