package io.ampwatch.rules.tables.analysis;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.AmpMap;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.MapMove;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whether a table's map suits it, and which map would. */
public final class MapPlacement {
    public static final String TOO_WIDE = "map-too-wide";
    static final String OUTGROWN = "map-outgrown";

    private static final int WIDE_AMPS = 32;
    private static final long TINY_AMP_BYTES = 16 << 10;
    private static final long OUTGROWN_AMP_BYTES = 1_000_000_000;
    private static final long SPARSE_AMP_BYTES = 128 << 10;

    /** What an empty table takes on each AMP at least. It does not move with the rows. */
    private static final long HEADER_BYTES = 4 << 10;

    /** No system has nearly this many maps. The bound keeps a producer's mistake from growing the state. */
    private static final int MAX_MAPS = 200;

    /** The system's own maps, on which no user's table may be put. */
    private static final Set<String> RESERVED = Set.of("TD_DATADICTIONARYMAP", "TD_GLOBALMAP");

    private MapPlacement() {}

    public static Optional<String> misfit(TableSize size) {
        if (isReserved(size.getMapName())) {
            return Optional.empty();
        }
        if (size.getMapKind() == MapKind.SPARSE && size.getUsedBytes() > OUTGROWN_AMP_BYTES * size.getAmps()) {
            return Optional.of(OUTGROWN);
        }
        boolean tiny = size.getAmps() >= WIDE_AMPS && size.getHottestAmpBytes() <= TINY_AMP_BYTES;
        return tiny && size.getMapKind() == MapKind.CONTIGUOUS ? Optional.of(TOO_WIDE) : Optional.empty();
    }

    /** Tables with the same peer group join AMP-locally if they share a colocation name too. */
    public static Optional<String> peerGroup(TableState state) {
        TableSize size = state.getSize();
        if (size == null || size.getMapKind() != MapKind.SPARSE || size.getAmps() == 1) {
            return Optional.empty();
        }
        String map = size.getMapName();
        if (map == null
                || size.getColocationName() == null
                || size.getPrimaryIndex().isEmpty()) {
            return Optional.empty();
        }
        TableStatus table = state.getStatus();
        return Optional.of(Names.id(
                Names.databaseKey(table.getSystem(), table.getDatabase()),
                Names.fold(map),
                size.getPrimaryIndex().stream().map(Names::fold).sorted().collect(Collectors.joining("\t"))));
    }

    public static void learn(SystemTables system, AmpMap map) {
        if (!system.getMaps().contains(map) && !isReserved(map.getName())) {
            List<AmpMap> maps = new ArrayList<>(system.getMaps());
            maps.removeIf(known -> Names.fold(known.getName()).equals(Names.fold(map.getName())));
            maps.add(map);
            system.setMaps(List.copyOf(maps.subList(Math.max(0, maps.size() - MAX_MAPS), maps.size())));
        }
    }

    /**
     * Null where the table is well placed. The old copy stays until the new one is whole, so all of that must fit.
     *
     * @param peers the colocation name that the table should take, if it is apart from its peers
     * @param free what the database may still take on its hottest AMP, if known
     */
    public static @Nullable MapMove move(
            TableSize size, List<AmpMap> maps, @Nullable String peers, @Nullable Long free) {
        Optional<String> misfit = misfit(size);
        if (misfit.isEmpty()) {
            return peers == null
                    ? null
                    : new MapMove(size.getMapName(), size.getAmps(), peers, fits(size, size.getAmps(), free));
        }
        MapMove move = misfit.get().equals(TOO_WIDE) ? toSparse(size, maps, free) : toContiguous(size, maps, free);
        move.setColocationName(peers);
        return move;
    }

    /** What the table would take on the fullest of so many AMPs. Its excess over the mean is one value, and stays. */
    public static long ampBytes(TableSize size, int amps) {
        long header = Math.min(HEADER_BYTES, size.getSmallestAmpBytes());
        long rows = size.getUsedBytes() - header * size.getAmps();
        long excess = size.getHottestAmpBytes() - size.getUsedBytes() / size.getAmps();
        return HEADER_BYTES + Math.min(rows, excess + (rows + amps - 1) / amps);
    }

    /** The narrowest sparse map that suits and fits; a new one where none is known. */
    private static MapMove toSparse(TableSize size, List<AmpMap> maps, @Nullable Long free) {
        int widest = size.getAmps() / 2;
        long room = Math.min(SPARSE_AMP_BYTES + HEADER_BYTES, requireNonNullElse(free, Long.MAX_VALUE));
        int amps = IntStream.range(1, widest)
                .filter(count -> ampBytes(size, count) <= room)
                .findFirst()
                .orElse(widest);
        return maps.stream()
                .filter(map -> map.getKind() == MapKind.SPARSE && map.getAmps() >= amps && map.getAmps() <= widest)
                .min(Comparator.comparingInt(AmpMap::getAmps).thenComparing(AmpMap::getName))
                .map(map -> onto(map, size, free))
                .orElseGet(() -> new MapMove(null, amps, null, fits(size, amps, free)));
    }

    private static MapMove toContiguous(TableSize size, List<AmpMap> maps, @Nullable Long free) {
        return maps.stream()
                .filter(map -> map.getKind() == MapKind.CONTIGUOUS && map.getAmps() > size.getAmps())
                .max(Comparator.comparingInt(AmpMap::getAmps).thenComparing(AmpMap::getName))
                .map(map -> onto(map, size, free))
                .orElseGet(() -> new MapMove(null, 0, null, null));
    }

    private static MapMove onto(AmpMap map, TableSize size, @Nullable Long free) {
        return new MapMove(map.getName(), map.getAmps(), null, fits(size, map.getAmps(), free));
    }

    private static @Nullable Boolean fits(TableSize size, int amps, @Nullable Long free) {
        return free == null ? null : ampBytes(size, amps) <= free;
    }

    private static boolean isReserved(@Nullable String map) {
        return map != null && RESERVED.contains(Names.fold(map));
    }
}
