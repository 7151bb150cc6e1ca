package io.ampwatch.console.api;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;

/** The parameters {@code sort} and {@code order} of the Tables page and its CSV. */
final class TableOrder {
    private TableOrder() {}

    /** Figures go from high to low and words from A to Z, unless an order is given. What is not known always comes last. */
    static Comparator<TableStatus> of(Parameters asked, TableFilter filter) {
        Optional<Boolean> ascending = asked.given("order").map(order -> switch (order) {
            case "asc" -> true;
            case "desc" -> false;
            default -> throw new BadRequest("order must be asc or desc");
        });
        boolean figures = ascending.orElse(false);
        boolean words = ascending.orElse(true);
        return switch (asked.optional("sort")) {
            case "", "impact" -> by(table -> Optional.of(filter.impact(table)), figures);
            case "size" -> by(table -> Optional.ofNullable(table.getUsedBytes()), figures);
            case "waste" -> by(table -> Optional.ofNullable(table.getWastedBytes()), figures);
            case "skew" -> by(table -> Optional.ofNullable(table.getSkewFactor()), figures);
            case "changed" -> by(table -> Optional.ofNullable(table.getChangedRatio()), figures);
            case "statistics" -> by(table -> Optional.of(table.getStatistics().name()), words);
            case "sample" -> by(table -> Optional.ofNullable(table.getSample()).map(Names::label), words);
            case "name" -> words ? byName() : byName().reversed();
            default ->
                throw new BadRequest("sort must be impact, name, size, waste, skew, statistics, changed or sample");
        };
    }

    private static Comparator<TableStatus> byName() {
        return Comparator.comparing(TableStatus::getDatabase, String.CASE_INSENSITIVE_ORDER)
                .thenComparing(TableStatus::getTable, String.CASE_INSENSITIVE_ORDER);
    }

    private static <T extends Comparable<T>> Comparator<TableStatus> by(
            Function<TableStatus, Optional<T>> column, boolean ascending) {
        Comparator<T> order = ascending ? Comparator.naturalOrder() : Comparator.reverseOrder();
        return Comparator.comparing(table -> column.apply(table).orElse(null), Comparator.nullsLast(order));
    }
}
