package io.ampwatch.rules.remedies;

import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables to blame for a space: those that hold the most on one AMP, and those that grew most. */
public record CulpritTables(Culprits known, int amp) {
    private static final Duration RECENT = Duration.ofDays(8);
    private static final int LISTED = 3;

    /** A summary leaves out a table that holds less than this share of what the AMP holds. */
    private static final double LEAST_SHARE = 0.1;

    /** Both alerts and the console blame tables through this. It is empty if their sizes are unknown or too old. */
    public static Optional<CulpritTables> of(SpaceStatus space, @Nullable Culprits known) {
        return Optional.ofNullable(known)
                .filter(tables -> Duration.between(tables.getSampledAt(), space.getSampledAt())
                                .abs()
                                .compareTo(RECENT)
                        <= 0)
                .map(tables -> new CulpritTables(tables, Diagnosis.amp(space)));
    }

    /** The figure is exact on the table's own hottest AMP, and a mean on any other. */
    public static long bytesOn(int amp, Culprit table) {
        return table.getHottestAmp() == amp ? table.getHottestAmpBytes() : table.getOtherAmpBytes();
    }

    /** The tables that hold anything on the AMP, heaviest first. */
    public Stream<Culprit> heaviest() {
        return ranked(this::bytes, 0);
    }

    String summary(long ampBytes) {
        long least = (long) (LEAST_SHARE * ampBytes);
        return list(". Most on AMP " + amp + ": ", this::bytes, least, Culprit::getTable, "")
                + list(". Grew most: ", Culprit::getGrownBytes, least, Culprit::getTable, "");
    }

    String comments() {
        String when = "-- At " + Units.time(known.getSampledAt()) + ", ";
        Function<Culprit, String> name = table -> Sql.name(table.getTable());
        return list(when + "the most on AMP " + amp + " was in ", this::bytes, 0, name, ".\n")
                + list(when + "these had grown most: ", Culprit::getGrownBytes, 0, name, ".\n");
    }

    /** The table that holds the most on this AMP above its share. */
    Optional<String> mostSkewed() {
        return ranked(table -> bytes(table) - table.getOtherAmpBytes(), 0)
                .findFirst()
                .map(Culprit::getTable);
    }

    private long bytes(Culprit table) {
        return bytesOn(amp, table);
    }

    private String list(
            String start, ToLongFunction<Culprit> bytes, long above, Function<Culprit, String> name, String end) {
        String tables = ranked(bytes, above)
                .limit(LISTED)
                .map(table -> name.apply(table) + " (" + Units.bytes(bytes.applyAsLong(table)) + ")")
                .collect(Collectors.joining(", "));
        return tables.isEmpty() ? "" : start + tables + end;
    }

    private Stream<Culprit> ranked(ToLongFunction<Culprit> bytes, long above) {
        return known.getTables().stream()
                .filter(table -> bytes.applyAsLong(table) > above)
                .sorted(Comparator.comparingLong(bytes).reversed());
    }
}
