package io.ampwatch.cli.report;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SamplingAdvice;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Where one system's tables stand at the end.
 *
 * @param system empty if the files held no table
 * @param states every table, in the order of their names
 * @param alerts what fires for a table
 */
public record TableFindings(
        Optional<SystemTables> system, Supplier<Stream<TableState>> states, Function<TableState, List<Alert>> alerts) {
    public static final TableFindings NONE = new TableFindings(Optional.empty(), Stream::empty, table -> List.of());

    Stream<TableState> all() {
        return states.get();
    }

    /** Empty unless all-AMP sampling would help some table. */
    Optional<SamplingAdvice> advice() {
        return system.map(SystemTables::getAdvice).filter(advice -> advice.getSkewedTables() > 0);
    }

    /** The highest so many, highest first, and of equal ones the first by name. Only they are held in memory. */
    List<TableState> top(Predicate<TableStatus> among, Comparator<TableStatus> order, int count) {
        Comparator<TableState> rising = Comparator.comparing(
                TableState::getStatus, order.thenComparing(Names::tableKey, Comparator.reverseOrder()));
        PriorityQueue<TableState> highest = new PriorityQueue<>(rising);
        all().filter(table -> among.test(table.getStatus())).forEach(table -> {
            highest.add(table);
            if (highest.size() > count) {
                highest.remove();
            }
        });
        return highest.stream().sorted(rising.reversed()).toList();
    }
}
