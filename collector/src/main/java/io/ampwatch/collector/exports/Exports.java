package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.querylog.AbortCodec;
import io.ampwatch.collector.exports.querylog.AbortQueue;
import io.ampwatch.collector.exports.querylog.AbortReader;
import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.collector.exports.spaces.SampleSort;
import io.ampwatch.collector.exports.spaces.SpaceRounds;
import io.ampwatch.collector.exports.spaces.SpaceRowReader;
import io.ampwatch.collector.exports.spacetotals.SpaceTotalReader;
import io.ampwatch.collector.exports.spacetotals.SpaceTotalRow;
import io.ampwatch.collector.exports.spacetotals.SpaceTotalRuns;
import io.ampwatch.collector.exports.tables.TableRounds;
import io.ampwatch.collector.exports.tables.TableRow;
import io.ampwatch.collector.exports.tables.TableRowReader;
import io.ampwatch.collector.exports.totals.NamedTotals;
import io.ampwatch.collector.exports.totals.TotalsCheck;
import io.ampwatch.collector.exports.values.ExportContext;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.collector.exports.values.SheetTimes;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceTotals;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.transport.threads.ReadAhead;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * Turns exports of spaces, tables, statistics and the query log, with their rows in any order, into events in time
 * order. Totals per database, whose order means nothing to the history, come last.
 */
public final class Exports {
    /** All rows that have been read, by what they are about. */
    private record Rows(
            SampleSort spaces, DiskSort<TableRow> tables, DiskSort<SpaceTotalRow> totals, DiskSort<Abort> aborts) {
        long figures() {
            return spaces.size() + tables.size() + totals.size();
        }
    }

    /** What a sheet has turned out to hold. */
    private static final class Seen {
        boolean rows;
        boolean totals;
    }

    private final ExportContext context;
    private final Path scratch;
    private final DoubleConsumer progress;
    private final Rows rows;
    private final FileAges ages = new FileAges();
    private double done;

    private Exports(ExportContext context, Path scratch, DoubleConsumer progress, Rows rows) {
        this.context = context;
        this.scratch = scratch;
        this.progress = progress;
        this.rows = rows;
    }

    /**
     * Throws a {@link BadUsage} at the first fault, possibly after some events were handed over.
     *
     * @param scratch a folder for temporary files, which the caller deletes
     * @param progress hears the share of the work that is done: one half for reading, one for handing over
     * @param warnings hears of each result or abort that is left out
     */
    public static FileAges read(
            List<Path> files,
            ExportContext context,
            Path scratch,
            DoubleConsumer progress,
            Events events,
            Consumer<String> warnings)
            throws IOException {
        Map<Sheet, Instant> writtenAt = new LinkedHashMap<>();
        long bytes = 0;
        for (Path file : files) {
            for (Sheet sheet : ExportFiles.sheets(file, scratch, warnings)) {
                writtenAt.put(sheet, ExportFiles.writtenAt(file));
                bytes += sheet.bytes();
            }
        }
        List<String> names = files.stream().map(ExportFiles::name).toList();
        try (SampleSort spaces = new SampleSort(names, scratch);
                DiskSort<TableRow> tables = new DiskSort<>(new TableRow.Codec(names), TableRow.BY_TABLE, scratch);
                DiskSort<SpaceTotalRow> totals =
                        new DiskSort<>(new SpaceTotalRow.Codec(names), SpaceTotalRow.ORDER, scratch);
                DiskSort<Abort> aborts = new DiskSort<>(new AbortCodec(), AbortQueue.BY_TIME, scratch)) {
            Exports exports = new Exports(context, scratch, progress, new Rows(spaces, tables, totals, aborts));
            for (Map.Entry<Sheet, Instant> sheet : writtenAt.entrySet()) {
                exports.readSheet(sheet.getKey(), sheet.getValue(), 0.5 / bytes, warnings);
            }
            // A log without errors is good news, and no fault.
            if (exports.rows.figures() == 0 && writtenAt.keySet().stream().noneMatch(Sheet::isQueryLog)) {
                throw new BadUsage("there are only total rows (TableName All), and no limits").at(names.get(0));
            }
            exports.handOver(events);
            return exports.ages;
        }
    }

    private void readSheet(Sheet sheet, Instant writtenAt, double perByte, Consumer<String> warnings)
            throws IOException {
        Numbers numbers = new Numbers(sheet);
        SheetTimes times = new SheetTimes(sheet, context, scratch);
        try {
            if (sheet.isQueryLog()) {
                AbortReader reader = new AbortReader(sheet, numbers, times);
                forEachRow(sheet, perByte, row -> reader.read(row).ifPresent(rows.aborts()::add));
                reader.finish(warnings);
            } else if (isAboutSpaces(sheet) && SpaceTotalReader.isIn(sheet)) {
                SpaceTotalReader reader = new SpaceTotalReader(sheet, numbers, times);
                readFigures(sheet, numbers, perByte, row -> reader.read(row).forEach(rows.totals()::add));
                reader.finish();
            } else {
                readSpacesAndTables(sheet, numbers, times, perByte);
                if (!times.areGiven()) {
                    ages.add(writtenAt, isAboutSpaces(sheet), isAboutTables(sheet));
                }
            }
        } catch (CsvParseException e) {
            throw Sheet.unreadable(sheet.name(), e);
        }
    }

    private void readSpacesAndTables(Sheet sheet, Numbers numbers, SheetTimes times, double perByte)
            throws IOException {

        Optional<SpaceRowReader> spaceReader =
                isAboutSpaces(sheet) ? Optional.of(new SpaceRowReader(sheet, numbers, times)) : Optional.empty();
        Optional<TableRowReader> tableReader =
                isAboutTables(sheet) ? Optional.of(new TableRowReader(sheet, numbers, times)) : Optional.empty();
        readFigures(sheet, numbers, perByte, row -> {
            spaceReader.ifPresent(reader -> reader.read(row, rows.spaces()::add));
            tableReader.flatMap(reader -> reader.read(row)).ifPresent(rows.tables()::add);
        });
        spaceReader.ifPresent(SpaceRowReader::finish);
    }

    /** Gives the reader all rows but those that sum up others, which are checked. */
    private void readFigures(Sheet sheet, Numbers numbers, double perByte, Consumer<Row> reader) throws IOException {
        NamedTotals namedTotals = new NamedTotals(sheet, numbers);
        Seen seen = new Seen();
        forEachRow(sheet, perByte, row -> {
            if (row.isTotal()) {
                seen.totals = true;
            } else if (!namedTotals.includes(row)) {
                seen.rows = true;
                reader.accept(row);
            }
        });
        if (seen.totals) {
            TotalsCheck.check(sheet, numbers, scratch);
        }
        if (!seen.rows) {
            throw new BadUsage("there are no rows under the header, so nothing can be judged").at(sheet.name());
        }
    }

    /** Moves the progress on. */
    private void forEachRow(Sheet sheet, double perByte, Consumer<Row> action) {
        sheet.forEachRow(row -> {
            advance(perByte * row.length());
            action.accept(row);
        });
    }

    /** A sheet with no sign of tables is taken to be about spaces, so that its refusal names their columns. */
    private static boolean isAboutSpaces(Sheet sheet) {
        return SpaceRowReader.hasLimits(sheet) || !(sheet.has(Columns.TABLE) || TableRowReader.isIn(sheet));
    }

    private static boolean isAboutTables(Sheet sheet) {
        return !isAboutSpaces(sheet) || (sheet.has(Columns.TABLE) && TableRowReader.isIn(sheet));
    }

    /** Merges the rounds of spaces and of tables, and the aborts, by time. Where times are equal, spaces come first. */
    private void handOver(Events events) {
        double perRow = (1 - done) / Math.max(1, rows.figures());
        ConflictCauses conflicts = new ConflictCauses(context.timeZone());
        TableRounds tableRounds =
                new TableRounds(context.system(), conflicts, rows.tables().sorted(), () -> advance(perRow), events);
        AbortQueue aborts = new AbortQueue(context.system(), rows.aborts().sorted(), events);
        ReadAhead.<SpaceEvent>run(
                out -> rows.spaces().drainTo(new SpaceRounds(context.system(), conflicts, out)),
                Exports::bytes,
                event -> {
                    if (event.getEvent() instanceof SpaceSample sample) {
                        tableRounds.handOverBefore(sample.getSampledAt());
                        aborts.beforeSample(sample.getSampledAt());
                        advance(perRow * sample.getAmps());
                    }
                    events.space(event);
                });
        tableRounds.handOverBefore(Instant.MAX);
        aborts.finish();
        handOverTotals(perRow, totals -> events.space(new SpaceEvent(context.system(), totals)));
    }

    /** About what an event takes in memory. */
    private static int bytes(SpaceEvent event) {
        return 200 + (event.getEvent() instanceof SpaceSample sample ? 16 * sample.getAmps() : 0);
    }

    private void handOverTotals(double perRow, Consumer<SpaceTotals> out) {
        SystemTotals system = new SystemTotals();
        SpaceTotalRuns totals = new SpaceTotalRuns(out.andThen(system::add));
        rows.totals().sorted().forEachRemaining(row -> {
            totals.add(row);
            advance(perRow);
        });
        totals.finish();
        system.handOver(out);
    }

    private void advance(double share) {
        done += share;
        progress.accept(done);
    }
}
