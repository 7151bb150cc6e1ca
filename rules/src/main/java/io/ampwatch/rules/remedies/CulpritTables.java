package io.ampwatch.rules.remedies;

import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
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

    /** What the table holds on this AMP beyond what it holds on each of the others. */
    public static long excessOn(int amp, Culprit table) {
        return bytesOn(amp, table) - table.getOtherAmpBytes();
    }

    /** The tables that hold anything on the AMP. For skew the largest excess comes first, and else the largest table. */
    public Stream<Culprit> heaviest(Cause cause) {
        Stream<Culprit> bySize = ranked(this::bytes, 0);
        return cause == Cause.SKEW
                ? bySize.sorted(Comparator.comparingLong(this::excess).reversed())
                : bySize;
    }

    /** For skew it leaves out the tables that are evenly spread, unless none explains it. */
    String summary(SpaceStatus space, Cause cause) {
        long least = (long) (LEAST_SHARE * space.getHottestAmpBytes());
        long leastExcess =
                (long) (LEAST_SHARE * (space.getHottestAmpBytes() - (double) space.getUsedBytes() / space.getAmps()));
        List<Culprit> skewed =
                cause == Cause.SKEW ? ranked(this::excess, leastExcess).toList() : List.of();
        return list(
                        ". Most on AMP " + amp + ": ",
                        skewed.isEmpty() ? ranked(this::bytes, least) : skewed.stream(),
                        table -> table.getTable() + holding(table, cause),
                        "")
                + list(
                        ". Grew most: ",
                        ranked(Culprit::getGrownBytes, least),
                        table -> table.getTable() + growth(table),
                        "");
    }

    String comments(Cause cause) {
        String when = "-- At " + Units.time(known.getSampledAt()) + ", ";
        return list(
                        when + "the most on AMP " + amp + " was in ",
                        heaviest(cause),
                        table -> Sql.name(table.getTable()) + holding(table, cause),
                        ".\n")
                + list(
                        when + "these had grown most: ",
                        ranked(Culprit::getGrownBytes, 0),
                        table -> Sql.name(table.getTable()) + growth(table),
                        ".\n");
    }

    Optional<String> mostSkewed() {
        return ranked(this::excess, 0).findFirst().map(Culprit::getTable);
    }

    private long bytes(Culprit table) {
        return bytesOn(amp, table);
    }

    private long excess(Culprit table) {
        return excessOn(amp, table);
    }

    private String holding(Culprit table, Cause cause) {
        boolean skewed = cause == Cause.SKEW && excess(table) > LEAST_SHARE * bytes(table);
        return " (" + Units.bytes(bytes(table))
                + (skewed ? ", against " + Units.bytes(table.getOtherAmpBytes()) + " on others)" : ")");
    }

    private static String growth(Culprit table) {
        return " (" + Units.bytes(table.getGrownBytes()) + ")";
    }

    private static String list(String start, Stream<Culprit> tables, Function<Culprit, String> words, String end) {
        String listed = tables.limit(LISTED).map(words).collect(Collectors.joining(", "));
        return listed.isEmpty() ? "" : start + listed + end;
    }

    private Stream<Culprit> ranked(ToLongFunction<Culprit> bytes, long above) {
        return known.getTables().stream()
                .filter(table -> bytes.applyAsLong(table) > above)
                .sorted(Comparator.comparingLong(bytes).reversed());
    }
}
