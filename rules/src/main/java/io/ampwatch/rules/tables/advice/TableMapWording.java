package io.ampwatch.rules.tables.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.remedies.TableStatements;
import io.ampwatch.rules.tables.analysis.MapPlacement;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.MapMove;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;

/** The words of {@code table-map}. */
record TableMapWording(TableState state, TableSize size) implements Wording {
    private static final String ROOM = """
            -- The copy takes %s on one AMP. Check that the database has that much:
            LOCKING ROW FOR ACCESS
            SELECT MIN(MaxPerm - CurrentPerm) FROM DBC.DiskSpaceV WHERE DatabaseName = %s;
            """;

    private static final String CONTIGUOUS_MAPS = """
            -- Find the widest contiguous map. The move needs room for a second copy.
            SELECT MapName, NumberOfAMPs FROM DBC.MapsV WHERE MapKind = 'C' ORDER BY NumberOfAMPs DESC;
            """;

    @Override
    public String problem(Cause cause) {
        return MapPlacement.misfit(size)
                .map(reason ->
                        (reason.equals(MapPlacement.TOO_WIDE) ? "its map is too wide: " : "it has outgrown its map: ")
                                + figures())
                .orElse("tables with its primary index on " + size.getMapName()
                        + " have another colocation name than its " + size.getColocationName()
                        + ", so joins with them move rows");
    }

    @Override
    public String figures() {
        return "it holds " + Units.bytes(size.getUsedBytes()) + " on " + size.getAmps()
                + (size.getAmps() == 1 ? " AMP" : " AMPs")
                + (size.getMapName() == null ? "" : " of " + size.getMapName());
    }

    @Override
    public String remedy(Cause cause) {
        MapMove move = requireNonNull(state.getMove());
        TableStatements sql = new TableStatements(state);
        if (move.getAmps() == 0) {
            return CONTIGUOUS_MAPS + "-- " + sql.move("<map>", null) + undo(sql);
        }
        String colocation = MapPlacement.misfit(size).isPresent() ? null : move.getColocationName();
        if (colocation != null && colocation.equals(Names.fold(String.valueOf(size.getColocationName())))) {
            return "-- Leave it where it is. The alerts of the other tables move them to its colocation name.\n";
        }
        String needed = Units.bytes(MapPlacement.ampBytes(size, move.getAmps()));
        if (Boolean.FALSE.equals(move.getFits())) {
            return "-- Do not move it yet. On " + move.getAmps() + " AMPs its copy takes " + needed
                    + " on one, which is more than the database's AMP limit leaves.\n"
                    + "-- Give the database more SKEW or perm first.\n";
        }
        String room = move.getFits() == null
                ? ROOM.formatted(needed, Sql.text(state.getStatus().getDatabase()))
                : "-- The copy takes " + needed + " on one AMP, which fits the database's AMP limit.\n";
        String map = Sql.name(requireNonNullElse(move.getMapName(), "Sparse_" + move.getAmps() + "_AMPs"));
        return room
                + (move.getMapName() == null ? create(map, move.getAmps()) : "")
                + sql.move(map, colocation)
                + undo(sql);
    }

    private String create(String map, int amps) {
        return "-- No sparse map that suits is known. Unless DBC.MapsV has one, create it once:\n" + "CREATE MAP " + map
                + " FROM " + presentMap() + " SPARSE AMPCOUNT = " + amps + ";\n";
    }

    private String undo(TableStatements sql) {
        return "-- Undo: " + sql.move(presentMap(), size.getColocationName());
    }

    private String presentMap() {
        return size.getMapName() == null ? "<its present map>" : Sql.name(size.getMapName());
    }
}
