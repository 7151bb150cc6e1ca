package io.ampwatch.collector.exports.tables;

import static io.ampwatch.collector.exports.sheet.Columns.VPROC;

import io.ampwatch.collector.exports.sheet.BadValue;
import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table's size in a row: one AMP's, as in DBC.TableSizeV, a summary of all its AMPs, or just their total. */
final class SizeColumns {
    /** What a row says of its table's size. */
    private enum Shape {
        NONE,
        ONE_AMP,
        /** The total, with the hottest and the smallest AMP. */
        SUMMARY,
        TOTAL_ONLY
    }

    static final String CURRENT = "CurrentPerm";
    private static final String TOTAL = "TotalPerm";
    private static final String HOTTEST = "HottestAmpPerm";
    private static final Pattern INDEX_COLUMN = Pattern.compile("\"((?:[^\"]|\"\")++)\"|[^\\s,;()\"][^,;()\"]*");

    private final Numbers numbers;
    private final Shape shape;
    private final String totalColumn;

    SizeColumns(Sheet sheet, Numbers numbers) {
        this.numbers = numbers;
        if (!areIn(sheet)) {
            shape = Shape.NONE;
        } else if (sheet.has(VPROC) && !Columns.SIZE_SUMMARY.stream().allMatch(sheet::has)) {
            shape = Shape.ONE_AMP;
            sheet.require(CURRENT);
        } else if (sheet.has(HOTTEST)) {
            shape = Shape.SUMMARY;
            Columns.SIZE_SUMMARY.forEach(sheet::require);
        } else {
            shape = Shape.TOTAL_ONLY;
        }
        totalColumn = shape == Shape.TOTAL_ONLY && !sheet.has(TOTAL) ? CURRENT : TOTAL;
    }

    static boolean areIn(Sheet sheet) {
        return sheet.has(HOTTEST) || (sheet.has(Columns.TABLE) && (sheet.has(CURRENT) || sheet.has(TOTAL)));
    }

    boolean oneAmp() {
        return shape == Shape.ONE_AMP;
    }

    /** DBC.AllSpaceV gives a database's total as a table called All. */
    boolean isOfDatabase(Row row) {
        return (oneAmp() || shape == Shape.TOTAL_ONLY)
                && row.text(Columns.TABLE).equalsIgnoreCase("All");
    }

    boolean isRounded(Row row) {
        return Numbers.isRounded(row.text(CURRENT)) || Numbers.isRounded(row.text(TOTAL));
    }

    /** The table's total where it stands alone, or beside the size on one AMP. */
    @Nullable
    Long total(Row row) {
        return shape == Shape.TOTAL_ONLY || (oneAmp() && !row.isNull(TOTAL))
                ? whole(row, totalColumn, Contract.MAX_LIMIT_BYTES)
                : null;
    }

    /** Null where the row has no size, or only a total. */
    @Nullable
    TableSize read(Row row) {
        if (shape == Shape.NONE || shape == Shape.TOTAL_ONLY) {
            return null;
        }
        boolean oneAmp = oneAmp();
        long hottest = whole(row, oneAmp ? CURRENT : HOTTEST, Contract.MAX_AMP_BYTES);
        boolean joinIndex = row.text("TableKind").equalsIgnoreCase("I");
        return new TableSize(
                oneAmp ? 1 : (int) whole(row, "AmpCount", Contract.MAX_AMPS),
                oneAmp ? hottest : whole(row, TOTAL, Long.MAX_VALUE),
                oneAmp ? hottest : whole(row, "SmallestAmpPerm", Contract.MAX_AMP_BYTES),
                hottest,
                (int) whole(row, oneAmp ? VPROC : "HottestAmp", Contract.MAX_VPROC),
                row.nameOrNull("MapName"),
                row.find("MapKind", SizeColumns::mapKind).orElse(null),
                row.nameOrNull("ColocationName"),
                row.find("PrimaryIndex", SizeColumns::columns).orElse(List.of()),
                // The view does not say which join indexes are sampled on all AMPs, so none is blamed for its samples.
                joinIndex,
                joinIndex);
    }

    private long whole(Row row, String column, long highest) {
        return row.get(column, numbers.whole(highest));
    }

    private static MapKind mapKind(String text) {
        return switch (Names.fold(text)) {
            case "C", "CONTIGUOUS" -> MapKind.CONTIGUOUS;
            case "S", "SPARSE" -> MapKind.SPARSE;
            default -> throw new BadValue("is neither C nor S");
        };
    }

    private static List<String> columns(String index) {
        return INDEX_COLUMN
                .matcher(index)
                .results()
                .map(name -> name.group(1) == null
                        ? name.group().strip()
                        : name.group(1).replace("\"\"", "\""))
                .toList();
    }
}
