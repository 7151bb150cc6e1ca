package io.ampwatch.collector.exports;

import static io.ampwatch.collector.exports.Columns.DATABASE;
import static io.ampwatch.collector.exports.Columns.TABLE;

import io.ampwatch.collector.exports.Sheet.Row;
import io.ampwatch.schemas.avro.AmpSample;
import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.Uncounted;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.TableContract;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one export about tables: whichever of sizes, statistics, counts and samples it has columns for. */
final class TableView {
    static final String STATS_ID = "StatsId";
    static final String COLUMN = "ColumnName";
    private static final String COLLECTED = "LastCollectTimeStamp";
    private static final String COLLECTED_ROWS = "RowCount";
    private static final String VALID = "ValidStats";
    private static final String SAMPLE_PERCENT = "SampleSizePct";
    private static final String ROWS = "CurrentRowCount";
    private static final String RESET = "CountersResetAt";
    private static final String ACCESSES = "AccessCount";
    private static final String SAMPLED_AMPS = "SampledAmps";
    private static final String ESTIMATE = "EstimatedRows";
    private static final List<String> COUNTERS = List.of("InsertCount", "DeleteCount", "UpdateCount");

    static final List<String> NUMBERS = Stream.of(
                    SizeColumns.NUMBERS,
                    COUNTERS,
                    List.of(STATS_ID, COLLECTED_ROWS, SAMPLE_PERCENT, ROWS, ACCESSES, SAMPLED_AMPS, ESTIMATE))
            .flatMap(List::stream)
            .toList();

    static final List<String> TIMES = List.of(COLLECTED, RESET);
    static final List<String> TEXTS =
            Stream.concat(Stream.of(COLUMN, VALID), SizeColumns.TEXTS.stream()).toList();

    private final Sheet sheet;
    private final Cells cells;
    private final SizeColumns sizes;
    private final boolean hasCounters;

    TableView(Sheet sheet, Cells cells) {
        this.sheet = sheet;
        this.cells = cells;
        sheet.require(DATABASE);
        sheet.require(TABLE);
        if (!isIn(sheet)) {
            throw sheet.missing(
                    "there is a column TableName, but none of CurrentPerm, TotalPerm, " + COLLECTED + ", " + ROWS
                            + ", InsertCount and " + ESTIMATE,
                    SizeColumns.CURRENT);
        }
        if (hasStatistics(sheet)) {
            sheet.require(COLLECTED);
        }
        sizes = new SizeColumns(sheet, cells);
        hasCounters = COUNTERS.stream().anyMatch(sheet::has);
    }

    static boolean isIn(Sheet sheet) {
        return SizeColumns.areIn(sheet)
                || hasStatistics(sheet)
                || Stream.concat(COUNTERS.stream(), Stream.of(ROWS, ESTIMATE)).anyMatch(sheet::has);
    }

    /** Nothing for a database's total row in DBC.AllSpaceV. */
    Optional<TableRow> read(Row row) {
        if (sizes.isOfDatabase(row)) {
            return Optional.empty();
        }
        Optional<Statistic> statistic = row.isNull(COLLECTED) ? Optional.empty() : Optional.of(statistic(row));
        TableReading reading = new TableReading(
                row.name(DATABASE),
                row.name(TABLE),
                cells.sampledAt(row),
                sizes.read(row),
                sheet.has(COLLECTED) ? statistic.stream().toList() : null,
                row.isNull(ROWS) ? null : rows(row, ROWS),
                hasCounters ? counters(row, statistic) : null,
                row.isNull(ACCESSES) ? null : cells.whole(row, ACCESSES, Long.MAX_VALUE),
                row.isNull(ESTIMATE) ? null : sample(row),
                sizes.total(row));
        try {
            TableContract.check(reading, reading.getSampledAt());
        } catch (Refusal e) {
            throw e.at(row.place().toString());
        }
        return Optional.of(new TableRow(reading, sizes.oneAmp(), sizes.isRounded(row), identity(row), row.place()));
    }

    private static boolean hasStatistics(Sheet sheet) {
        return sheet.has(COLLECTED) || sheet.has(STATS_ID) || sheet.has(COLLECTED_ROWS);
    }

    private Statistic statistic(Row row) {
        return new Statistic(
                columns(row),
                cells.time(row, COLLECTED),
                row.isNull(COLLECTED_ROWS) ? TableContract.UNKNOWN_ROWS : rows(row, COLLECTED_ROWS),
                row.isNull(VALID) || row.get(VALID, TableView::truth),
                row.isNull(SAMPLE_PERCENT) ? 0 : cells.percent(row, SAMPLE_PERCENT));
    }

    /** Null for the summary. */
    private @Nullable String columns(Row row) {
        boolean named = !row.isNull(COLUMN) && !row.text(COLUMN).equals("*");
        boolean summary = row.isNull(STATS_ID) ? sheet.has(COLUMN) && !named : statsId(row) == 0;
        if (summary) {
            return null;
        }
        return named ? row.text(COLUMN) : "unnamed columns";
    }

    private String identity(Row row) {
        if (!row.isNull(STATS_ID)) {
            return "#" + statsId(row);
        }
        return sheet.has(COLUMN) ? "(" + Names.fold(row.text(COLUMN)) + ")" : "";
    }

    private long statsId(Row row) {
        return cells.whole(row, STATS_ID, Integer.MAX_VALUE);
    }

    /** Beside a statistic, they count from its collection unless the row says otherwise. */
    private Object counters(Row row, Optional<Statistic> statistic) {
        if (COUNTERS.stream().allMatch(row::isNull)) {
            return new Uncounted();
        }
        long[] counts = COUNTERS.stream()
                .mapToLong(column -> row.isNull(column) ? 0 : rows(row, column))
                .toArray();
        Instant since =
                row.isNull(RESET) ? statistic.map(Statistic::getCollectedAt).orElse(null) : cells.time(row, RESET);
        return new ChangeCounters(counts[0], counts[1], counts[2], since);
    }

    private AmpSample sample(Row row) {
        return new AmpSample(
                row.isNull(SAMPLED_AMPS) ? 1 : (int) cells.whole(row, SAMPLED_AMPS, Contract.MAX_AMPS),
                rows(row, ESTIMATE));
    }

    private long rows(Row row, String column) {
        return cells.roundedDown(row, column, TableContract.MAX_ROWS);
    }

    private static boolean truth(String text) {
        return switch (Names.fold(text)) {
            case "T", "TRUE", "Y", "YES", "1" -> true;
            case "F", "FALSE", "N", "NO", "0" -> false;
            default -> throw new BadValue("is neither T nor F");
        };
    }
}
