package io.ampwatch.collector.exports;

import static io.ampwatch.collector.exports.Columns.DATABASE;
import static io.ampwatch.collector.exports.Columns.TABLE;
import static io.ampwatch.collector.exports.Columns.VPROC;

import io.ampwatch.collector.exports.Sheet.Row;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one export of DBC.DiskSpaceV or DBC.AllSpaceV. */
final class SpaceView {
    static final String DB_KIND = "DBKind";
    static final String PROFILE = "ProfileName";
    static final String OWNER = "OwnerName";
    private static final String OWNER_FREE = "OwnerFreePerm";

    private record Kind(SpaceKind kind, String max, String current, String peak, String profile, String skew) {
        Kind(SpaceKind kind, String name) {
            this(kind, "Max" + name, "Current" + name, "Peak" + name, "MaxProfile" + name, name + "Skew");
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind(SpaceKind.PERM, "Perm"), new Kind(SpaceKind.SPOOL, "Spool"), new Kind(SpaceKind.TEMP, "Temp"));
    static final List<String> NUMBERS = Stream.concat(
                    Stream.of(VPROC, OWNER_FREE),
                    KINDS.stream().flatMap(k -> Stream.of(k.max(), k.current(), k.peak(), k.profile(), k.skew())))
            .toList();
    static final List<String> TEXTS = List.of(DB_KIND, PROFILE, OWNER);

    private final Sheet sheet;
    private final Origin origin;
    private final List<Kind> kinds;
    private final Cells cells;
    private final Map<String, Place> firstRowOfDatabase = new HashMap<>();
    private final Set<String> databasesWithTotal = new HashSet<>();

    SpaceView(Sheet sheet, Origin origin, Cells cells) {
        this.sheet = sheet;
        this.cells = cells;
        this.origin = origin;
        if (!sheet.has(VPROC) && sheet.has(Columns.LOG_DATE)) {
            throw new BadUsage(
                            "the column Vproc is missing: a history of totals cannot show the hottest AMP, so keep a row for each")
                    .at(sheet.name());
        }
        sheet.require(VPROC);
        sheet.require(DATABASE);
        kinds = KINDS.stream().filter(kind -> sheet.has(kind.current())).toList();
        if (kinds.isEmpty()) {
            throw sheet.missing("there is no column CurrentPerm, CurrentSpool or CurrentTemp", "CurrentPerm");
        }
        kinds.forEach(kind -> sheet.require(kind.max()));
    }

    /** DBC.TableSizeV has a CurrentPerm too, but no limits. */
    static boolean isIn(Sheet sheet) {
        return !(sheet.has(TABLE) || TableView.isIn(sheet)) || KINDS.stream().anyMatch(kind -> sheet.has(kind.max()));
    }

    /** One reading for each kind; none for a table's row, which its database's row "All" already counts. */
    List<FileReading> read(Row row) {
        String database = database(row);
        Instant time = cells.sampledAt(row);
        Holder holder = holder(row);
        List<FileReading> readings = kinds.stream()
                .map(kind -> new FileReading(reading(row, database, time, kind, holder), row.place()))
                .toList();
        if (sheet.has(TABLE) && !row.text(TABLE).equalsIgnoreCase("All")) {
            return List.of();
        }
        databasesWithTotal.add(readings.get(0).foldedDatabase());
        return readings;
    }

    /** After the last row: refuses a file whose silence about something could pass for health. */
    void finish() {
        firstRowOfDatabase.forEach((database, place) -> {
            if (!databasesWithTotal.contains(Names.fold(database))) {
                throw new BadUsage(Quoted.of(database) + " has rows for tables, but no total row (TableName All)")
                        .at(place.toString());
            }
        });
    }

    private AmpReading reading(Row row, String database, Instant time, Kind kind, @Nullable Holder holder) {
        return new AmpReading(
                origin.system(),
                database,
                kind.kind(),
                time,
                0,
                (int) cells.whole(row, VPROC, Contract.MAX_VPROC),
                cells.roundedDown(row, kind.max(), Contract.MAX_LIMIT_BYTES),
                row.isNull(kind.profile()) ? 0 : cells.roundedDown(row, kind.profile(), Contract.MAX_LIMIT_BYTES),
                row.isNull(kind.skew()) ? 0 : (int) cells.whole(row, kind.skew(), Contract.UNLIMITED_SKEW),
                cells.whole(row, kind.current(), Contract.MAX_AMP_BYTES),
                row.isNull(kind.peak()) ? null : cells.whole(row, kind.peak(), Contract.MAX_AMP_BYTES),
                holder);
    }

    private @Nullable Holder holder(Row row) {
        Holder holder = new Holder(
                row.isNull(DB_KIND) ? null : row.get(DB_KIND, SpaceView::holderKind),
                row.nameOrNull(PROFILE),
                row.nameOrNull(OWNER),
                row.isNull(OWNER_FREE) ? null : cells.roundedDown(row, OWNER_FREE, Contract.MAX_LIMIT_BYTES));
        return holder.equals(new Holder()) ? null : holder;
    }

    private static HolderKind holderKind(String text) {
        return switch (Names.fold(text)) {
            case "D", "DATABASE" -> HolderKind.DATABASE;
            case "U", "USER" -> HolderKind.USER;
            default -> throw new BadValue("is neither D nor U");
        };
    }

    private String database(Row row) {
        String name = row.text(DATABASE);
        if (!firstRowOfDatabase.containsKey(name)) {
            firstRowOfDatabase.put(row.name(DATABASE), row.place());
            if (firstRowOfDatabase.size() > Contract.MAX_DATABASES) {
                throw new BadUsage("there are over " + Contract.MAX_DATABASES + " databases").at(row.place(DATABASE));
            }
        }
        return name;
    }
}
