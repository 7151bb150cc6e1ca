package io.ampwatch.collector.exports.spaces;

import static io.ampwatch.collector.exports.sheet.Columns.DATABASE;
import static io.ampwatch.collector.exports.sheet.Columns.TABLE;
import static io.ampwatch.collector.exports.sheet.Columns.VPROC;

import io.ampwatch.collector.AmpColumn;
import io.ampwatch.collector.exports.sheet.BadValue;
import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.values.NumberColumn;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.collector.exports.values.SheetTimes;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one export of DBC.DiskSpaceV or DBC.AllSpaceV. */
public final class SpaceRowReader {
    private static final String OWNER_FREE = "OwnerFreePerm";

    /** Neighbouring rows of one database, holder and time, with what they share for each of the kinds. */
    private record Run(Row first, Database database, Instant time, List<SpaceRow.Shared> shared) {}

    /** One spelling of a database's name. */
    private static final class Database {
        final String name;
        final FileLine firstRow;
        boolean hasTotal;

        Database(String name, FileLine firstRow) {
            this.name = name;
            this.firstRow = firstRow;
        }
    }

    private final String file;
    private final Numbers numbers;
    private final SheetTimes times;
    private final NumberColumn vprocs;
    private final List<KindColumns> kinds;
    private final boolean hasTables;
    private final boolean hasHolder;
    private final int[] sharedColumns;
    private final Map<String, Database> databases = new HashMap<>();

    private @Nullable Run run;

    public SpaceRowReader(Sheet sheet, Numbers numbers, SheetTimes times) {
        file = sheet.name();
        this.numbers = numbers;
        this.times = times;
        if (!sheet.has(VPROC)) {
            throw sheet.missing(
                    "the column Vproc is missing; totals per database need no Vproc, but LogDate or CollectedAt, and no "
                            + "TableName",
                    VPROC);
        }
        vprocs = new NumberColumn(VPROC, sheet.position(VPROC), Contract.MAX_VPROC, numbers.whole(Contract.MAX_VPROC));
        kinds = kinds(sheet).stream()
                .map(kind -> KindColumns.of(kind, sheet, numbers))
                .toList();
        hasTables = sheet.has(TABLE);
        hasHolder = sheet.has(OWNER_FREE) || Columns.HOLDER.stream().anyMatch(sheet::has);
        sharedColumns = sheet.positions(Columns.union(List.of(DATABASE, OWNER_FREE), Columns.HOLDER));
    }

    /** The kinds of space that a sheet has figures for. It is refused if it lacks a column that they need. */
    public static List<SpaceKind> kinds(Sheet sheet) {
        sheet.require(DATABASE);
        List<SpaceKind> kinds = kindsWith(AmpColumn.CURRENT, sheet);
        if (kinds.isEmpty()) {
            throw sheet.missing("there is no column CurrentPerm, CurrentSpool or CurrentTemp", "CurrentPerm");
        }
        kinds.forEach(kind -> sheet.require(AmpColumn.MAX.title(kind)));
        return kinds;
    }

    /** The view DBC.TableSizeV has a CurrentPerm too, but no limits. */
    public static boolean hasLimits(Sheet sheet) {
        return !kindsWith(AmpColumn.MAX, sheet).isEmpty();
    }

    /** Gives one reading for each kind; none for a table's row, which its database's row "All" already counts. */
    public void read(Row row, Consumer<SpaceRow> out) {
        Run same = runOf(row);
        int vproc = (int) vprocs.read(row);
        boolean isOfDatabase = !hasTables || row.text(TABLE).equalsIgnoreCase("All");
        same.database().hasTotal |= isOfDatabase;
        for (int i = 0; i < kinds.size(); i++) {
            SpaceRow figures = kinds.get(i).read(row, same.shared().get(i), vproc);
            if (isOfDatabase) {
                out.accept(figures);
            }
        }
    }

    /**
     * Refuses, after the last row, a file that has tables of a database but not its limits, since that would pass for
     * healthy.
     */
    public void finish() {
        Set<String> withTotal = databases.values().stream()
                .filter(database -> database.hasTotal)
                .map(database -> Names.fold(database.name))
                .collect(Collectors.toSet());
        for (Database database : databases.values()) {
            if (!withTotal.contains(Names.fold(database.name))) {
                throw database.firstRow.refusal(
                        Quoted.of(database.name) + " has rows for tables, but no total row (TableName All)");
            }
        }
    }

    private static List<SpaceKind> kindsWith(AmpColumn column, Sheet sheet) {
        return Stream.of(SpaceKind.values())
                .filter(kind -> sheet.has(column.title(kind)))
                .toList();
    }

    private Run runOf(Row row) {
        if (run == null
                || !row.repeats(run.first(), sharedColumns)
                || !times.sampledAt(row).equals(run.time())) {
            Database database = database(row);
            Instant time = times.sampledAt(row);
            Holder holder = hasHolder ? holder(row) : null;
            List<SpaceRow.Shared> shared = new ArrayList<>(kinds.size());
            for (KindColumns columns : kinds) {
                shared.add(new SpaceRow.Shared(time, database.name, columns.kind(), holder, file));
            }
            run = new Run(row, database, time, shared);
        }
        return run;
    }

    private @Nullable Holder holder(Row row) {
        Holder holder = new Holder(
                row.find("DBKind", SpaceRowReader::holderKind).orElse(null),
                row.nameOrNull("ProfileName"),
                row.nameOrNull("OwnerName"),
                row.find(OWNER_FREE, numbers.roundedDown(Contract.MAX_LIMIT_BYTES))
                        .orElse(null));
        return holder.equals(new Holder()) ? null : holder;
    }

    private static HolderKind holderKind(String text) {
        return switch (Names.fold(text)) {
            case "D", "DATABASE" -> HolderKind.DATABASE;
            case "U", "USER" -> HolderKind.USER;
            default -> throw new BadValue("is neither D nor U");
        };
    }

    private Database database(Row row) {
        Database database = databases.get(row.text(DATABASE));
        if (database == null) {
            database = new Database(row.name(DATABASE), row.place());
            databases.put(database.name, database);
            if (databases.size() > Contract.MAX_DATABASES) {
                throw new BadUsage("there are over " + Contract.MAX_DATABASES + " databases").at(row.place(DATABASE));
            }
        }
        return database;
    }
}
