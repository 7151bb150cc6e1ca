package io.ampwatch.collector.exports;

import io.ampwatch.collector.exports.Sheet.Row;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.TableSize;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A table's size in a row: one AMP's, as in DBC.TableSizeV, or summed up over all of its AMPs. */
final class SizeColumns {
    private static final String VPROC = "Vproc";
    private static final String CURRENT = "CurrentPerm";
    private static final String AMPS = "AmpCount";
    private static final String TOTAL = "TotalPerm";
    private static final String SMALLEST = "SmallestAmpPerm";
    private static final String HOTTEST = "HottestAmpPerm";
    private static final String HOTTEST_AMP = "HottestAmp";
    private static final String MAP = "MapName";
    private static final String MAP_KIND = "MapKind";
    private static final String COLOCATION = "ColocationName";
    private static final String INDEX = "PrimaryIndex";
    private static final String TABLE_KIND = "TableKind";

    private static final List<String> SUMMARY = List.of(AMPS, TOTAL, SMALLEST, HOTTEST, HOTTEST_AMP);
    static final List<String> NUMBERS =
            Stream.concat(Stream.of(VPROC, CURRENT), SUMMARY.stream()).toList();
    static final List<String> TEXTS = List.of(MAP, MAP_KIND, COLOCATION, INDEX, TABLE_KIND);

    private static final Pattern INDEX_COLUMN = Pattern.compile("\"((?:[^\"]|\"\")++)\"|[^\\s,;()\"][^,;()\"]*");

    private final Cells cells;
    private final boolean oneAmp;

    SizeColumns(Sheet sheet, Cells cells) {
        this.cells = cells;
        oneAmp = !isSummary(sheet);
        (oneAmp ? List.of(VPROC) : SUMMARY).forEach(sheet::require);
    }

    static boolean areIn(Sheet sheet) {
        return (sheet.has(CURRENT) && sheet.has(TableView.TABLE)) || isSummary(sheet);
    }

    boolean oneAmp() {
        return oneAmp;
    }

    TableSize read(Row row) {
        long hottest = cells.whole(row, oneAmp ? CURRENT : HOTTEST, Contract.MAX_AMP_BYTES);
        return new TableSize(
                oneAmp ? 1 : (int) cells.whole(row, AMPS, Contract.MAX_AMPS),
                oneAmp ? hottest : cells.whole(row, TOTAL, Long.MAX_VALUE),
                oneAmp ? hottest : cells.whole(row, SMALLEST, Contract.MAX_AMP_BYTES),
                hottest,
                (int) cells.whole(row, oneAmp ? VPROC : HOTTEST_AMP, Contract.MAX_VPROC),
                row.nameOrNull(MAP),
                row.isNull(MAP_KIND) ? null : row.get(MAP_KIND, SizeColumns::mapKind),
                row.nameOrNull(COLOCATION),
                row.isNull(INDEX) ? List.of() : columns(row.text(INDEX)),
                // The view does not say which join indexes are sampled on all AMPs, so none is blamed for its samples.
                row.text(TABLE_KIND).equalsIgnoreCase("I"));
    }

    private static boolean isSummary(Sheet sheet) {
        return sheet.has(TOTAL) || sheet.has(HOTTEST);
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
