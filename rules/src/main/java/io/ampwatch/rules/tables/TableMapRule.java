package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.Finding;
import io.ampwatch.rules.Rule;
import io.ampwatch.rules.Subject;
import io.ampwatch.rules.Thresholds;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Sql;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.MapMove;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import java.util.ArrayList;
import java.util.List;

/** {@code table-map}: a table is on too many AMPs, on too few, or on others than the tables that it joins. */
record TableMapRule(TableState state, TableSize size, Thresholds thresholds) implements Rule {
    static final String NAME = "table-map";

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
    public String name() {
        return NAME;
    }

    @Override
    public Subject subject() {
        return Subject.of(state.getStatus());
    }

    @Override
    public List<Finding> findings() {
        MapMove move = state.getMove();
        List<String> reasons = new ArrayList<>(Maps.misfit(size).stream().toList());
        if (move != null && move.getColocationName() != null) {
            reasons.add("not-colocated");
        }
        return TableRules.findings(reasons, thresholds);
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.UNKNOWN;
    }

    @Override
    public String problem(Cause cause) {
        return Maps.misfit(size)
                .map(reason -> (reason.equals(Maps.TOO_WIDE) ? "its map is too wide: " : "it has outgrown its map: ")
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
    public long impactBytes() {
        return size.getUsedBytes();
    }

    @Override
    public String remedy(Cause cause) {
        MapMove move = requireNonNull(state.getMove());
        TableSql sql = new TableSql(state);
        if (move.getAmps() == 0) {
            return CONTIGUOUS_MAPS + "-- " + sql.move("<map>", null) + undo(sql);
        }
        String colocation = Maps.misfit(size).isPresent() ? null : move.getColocationName();
        if (colocation != null && colocation.equals(Names.fold(String.valueOf(size.getColocationName())))) {
            return "-- Leave it where it is. The alerts of the other tables move them to its colocation name.\n";
        }
        String needed = Units.bytes(Maps.ampBytes(size, move.getAmps()));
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

    private String undo(TableSql sql) {
        return "-- Undo: " + sql.move(presentMap(), size.getColocationName());
    }

    private String presentMap() {
        return size.getMapName() == null ? "<its present map>" : Sql.name(size.getMapName());
    }
}
