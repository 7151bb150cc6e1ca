package io.ampwatch.collector.exports;

import io.ampwatch.collector.exports.Sheet.Row;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one export of DBC.DiskSpaceV or DBC.AllSpaceV. */
final class SpaceView {
    private static final String VPROC = "Vproc";
    private static final String DATABASE = "DatabaseName";
    private static final String TABLE = "TableName";
    private static final String TIME = "CollectedAt";

    private static final String DB_KIND = "DBKind";
    private static final String PROFILE = "ProfileName";
    private static final String OWNER = "OwnerName";
    private static final String OWNER_FREE = "OwnerFreePerm";

    private record Kind(SpaceKind kind, String max, String current, String peak, String profile, String skew) {
        Kind(SpaceKind kind, String name) {
            this(kind, "Max" + name, "Current" + name, "Peak" + name, "MaxProfile" + name, name + "Skew");
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind(SpaceKind.PERM, "Perm"), new Kind(SpaceKind.SPOOL, "Spool"), new Kind(SpaceKind.TEMP, "Temp"));
    private static final List<String> NUMERIC = Stream.concat(
                    Stream.of(VPROC, OWNER_FREE),
                    KINDS.stream().flatMap(k -> Stream.of(k.max(), k.current(), k.peak(), k.profile(), k.skew())))
            .toList();
    static final List<String> COLUMNS = Stream.concat(
                    Stream.of(DATABASE, TABLE, TIME, DB_KIND, PROFILE, OWNER), NUMERIC.stream())
            .toList();

    private final Sheet sheet;
    private final Origin origin;
    private final List<Kind> kinds;
    private final Numbers numbers;
    private final Spelling<Instant> times;
    private final Map<String, String> firstRowOfDatabase = new HashMap<>();
    private final Set<String> databasesWithTotal = new HashSet<>();
    private String lastTimeText = "";
    private Instant lastTime;

    SpaceView(Sheet sheet, Origin origin) {
        this.sheet = sheet;
        this.origin = origin;
        sheet.require(VPROC);
        sheet.require(DATABASE);
        kinds = KINDS.stream().filter(kind -> sheet.has(kind.current())).toList();
        if (kinds.isEmpty()) {
            throw new Refusal("there is no column CurrentPerm, CurrentSpool or CurrentTemp").at(sheet.name());
        }
        kinds.forEach(kind -> sheet.require(kind.max()));
        numbers = new Numbers(sheet, NUMERIC);
        times = Times.in(sheet, TIME, origin.timeZone());
        lastTime = origin.asOf();
    }

    /** One reading for each kind; none for a table's row, which its database's row "All" already counts. */
    List<FileReading> read(Row row) {
        String database = database(row);
        Instant time = sheet.has(TIME) ? time(row) : origin.asOf();
        Holder holder = holder(row);
        List<FileReading> readings = kinds.stream()
                .map(kind -> new FileReading(reading(row, database, time, kind, holder), sheet.name(), row.line()))
                .toList();
        if (sheet.has(TABLE) && !row.text(TABLE).equalsIgnoreCase("All")) {
            return List.of();
        }
        databasesWithTotal.add(readings.get(0).foldedDatabase());
        return readings;
    }

    /** After the last row: refuses a file whose silence about something could pass for health. */
    void finish() {
        if (firstRowOfDatabase.isEmpty()) {
            throw new Refusal("there are no rows under the header, so nothing can be judged").at(sheet.name());
        }
        firstRowOfDatabase.forEach((database, place) -> {
            if (!databasesWithTotal.contains(Names.fold(database))) {
                throw new Refusal(Refusal.quote(database) + " has rows for tables, but no total row (TableName All)")
                        .at(place);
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
                (int) whole(row, VPROC, Contract.MAX_VPROC),
                quota(row, kind.max()),
                isNull(row, kind.profile()) ? 0 : quota(row, kind.profile()),
                isNull(row, kind.skew()) ? 0 : (int) whole(row, kind.skew(), Contract.UNLIMITED_SKEW),
                whole(row, kind.current(), Contract.MAX_AMP_BYTES),
                isNull(row, kind.peak()) ? null : whole(row, kind.peak(), Contract.MAX_AMP_BYTES),
                holder);
    }

    private @Nullable Holder holder(Row row) {
        Holder holder = new Holder(
                isNull(row, DB_KIND) ? null : row.get(DB_KIND, SpaceView::holderKind),
                isNull(row, PROFILE) ? null : name(row, PROFILE),
                isNull(row, OWNER) ? null : name(row, OWNER),
                isNull(row, OWNER_FREE) ? null : quota(row, OWNER_FREE));
        return holder.equals(new Holder()) ? null : holder;
    }

    private static HolderKind holderKind(String text) {
        return switch (Names.fold(text)) {
            case "D", "DATABASE" -> HolderKind.DATABASE;
            case "U", "USER" -> HolderKind.USER;
            default -> throw new BadValue("is neither D nor U");
        };
    }

    private static String name(Row row, String column) {
        try {
            return Contract.checkName(row.text(column));
        } catch (Refusal e) {
            throw e.at(row.place(column));
        }
    }

    private String database(Row row) {
        String name = row.text(DATABASE);
        if (!firstRowOfDatabase.containsKey(name)) {
            firstRowOfDatabase.put(name(row, DATABASE), row.place());
            if (firstRowOfDatabase.size() > Contract.MAX_DATABASES) {
                throw new Refusal("there are over " + Contract.MAX_DATABASES + " databases").at(row.place(DATABASE));
            }
        }
        return name;
    }

    private Instant time(Row row) {
        if (lastTimeText.isEmpty() || !lastTimeText.equals(row.text(TIME))) {
            lastTime = row.get(TIME, text -> times.read(text).orElseThrow(() -> new BadValue(Times.NO_TIME)));
            lastTimeText = row.text(TIME);
            try {
                Contract.checkTime(lastTime, Objects.requireNonNullElse(origin.arrival(), lastTime));
            } catch (Refusal e) {
                throw e.at(row.place(TIME));
            }
        }
        return lastTime;
    }

    private long whole(Row row, String column, long highest) {
        return row.get(column, text -> numbers.whole(text, highest));
    }

    private long quota(Row row, String column) {
        return row.get(column, text -> numbers.roundedDown(text, Contract.MAX_LIMIT_BYTES));
    }

    private static boolean isNull(Row row, String column) {
        return Numbers.isNull(row.text(column));
    }
}
