package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.remedies.CulpritTables;
import io.ampwatch.rules.tables.analysis.TableSizes;
import io.ampwatch.rules.tables.analysis.TimeSeries;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Picks a database's culprits: enough tables to explain whichever AMP turns out to be the hottest. */
final class CulpritSelection {
    private static final int OF_EACH_KIND = 5;

    /** A table whose size is this much older than its database's latest sizes may have been dropped. */
    private static final Duration RECENT = Duration.ofHours(12);

    private CulpritSelection() {}

    /** A review reads a database in slices. This merges one slice of tables into the culprits of the earlier slices. */
    static List<Culprit> of(DatabaseTables database, List<TableState> tables) {
        Instant since = requireNonNullElse(database.getSizedAt(), Instant.EPOCH).minus(RECENT);
        List<Culprit> all = Stream.concat(
                        database.getCulprits().stream(),
                        tables.stream()
                                .filter(table -> table.getSize() != null
                                        && !TableSizes.sizedAt(table).isBefore(since))
                                .map(CulpritSelection::culprit))
                .toList();
        int amp = database.getRoom() == null ? -1 : database.getRoom().getHottestAmp();
        return Stream.<ToLongFunction<Culprit>>of(
                        table -> CulpritTables.bytesOn(amp, table),
                        table -> CulpritTables.excessOn(amp, table),
                        table -> CulpritTables.excessOn(table.getHottestAmp(), table),
                        Culprit::getHottestAmpBytes,
                        Culprit::getOtherAmpBytes,
                        Culprit::getGrownBytes)
                .flatMap(weight -> all.stream()
                        .filter(table -> weight.applyAsLong(table) > 0)
                        .sorted(Comparator.comparingLong(weight).reversed())
                        .limit(OF_EACH_KIND))
                .distinct()
                .toList();
    }

    private static Culprit culprit(TableState table) {
        TableSize size = requireNonNull(table.getSize());
        long others = size.getAmps() == 1 || size.getMapKind() == MapKind.SPARSE
                ? 0
                : (size.getUsedBytes() - size.getHottestAmpBytes()) / (size.getAmps() - 1);
        long grown = new TimeSeries(table.getBytes())
                .lastBefore(TableSizes.sizedAt(table).toEpochMilli())
                .map(before -> size.getUsedBytes() - before.getValue())
                .orElse(0L);
        return new Culprit(
                table.getStatus().getTable(), size.getHottestAmp(), size.getHottestAmpBytes(), others, grown);
    }
}
