package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.collector.exports.spaces.SpaceRounds;
import io.ampwatch.collector.exports.spaces.SpaceRow;
import io.ampwatch.collector.exports.spaces.SpaceRowCodec;
import io.ampwatch.collector.exports.spaces.SpaceRowReader;
import io.ampwatch.collector.exports.tables.TableRounds;
import io.ampwatch.collector.exports.tables.TableRow;
import io.ampwatch.collector.exports.tables.TableRowReader;
import io.ampwatch.collector.exports.totals.NamedTotals;
import io.ampwatch.collector.exports.totals.TotalsCheck;
import io.ampwatch.collector.exports.values.ExportContext;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.collector.exports.values.SheetTimes;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** Turns exports of spaces, tables and statistics, with their rows in any order, into rounds in time order. */
public final class Exports {

    private final ExportContext context;
    private final Path scratch;
    private final DoubleConsumer progress;
    private double done;

    private Exports(ExportContext context, Path scratch, DoubleConsumer progress) {
        this.context = context;
        this.scratch = scratch;
        this.progress = progress;
    }

    /**
     * Throws a {@link BadUsage} at the first fault, possibly after some events were handed over.
     *
     * @param scratch a folder for temporary files, which the caller deletes
     * @param progress hears the share of the work that is done: one half for reading, one for handing over
     * @param warnings hears of each result that is left out of a report
     */
    public static void read(
            List<Path> files,
            ExportContext context,
            Path scratch,
            DoubleConsumer progress,
            Events events,
            Consumer<String> warnings)
            throws IOException {
        Exports exports = new Exports(context, scratch, progress);
        List<Sheet> sheets = new ArrayList<>();
        long bytes = 0;
        for (Path file : files) {
            for (Sheet sheet : ExportFiles.sheets(file, scratch, warnings)) {
                sheets.add(sheet);
                bytes += sheet.bytes();
            }
        }
        List<String> names = files.stream().map(ExportFiles::name).toList();
        try (DiskSort<SpaceRow> spaces =
                        new DiskSort<>(new SpaceRowCodec(context.system(), names), SpaceRow.BY_SAMPLE, scratch);
                DiskSort<TableRow> tables = new DiskSort<>(new TableRow.Codec(names), TableRow.BY_TABLE, scratch)) {
            for (Sheet sheet : sheets) {
                exports.readSheet(sheet, 0.5 / bytes, spaces::add, tables::add);
            }
            if (spaces.size() + tables.size() == 0) {
                throw new BadUsage("there are only total rows (TableName All), and no limits").at(names.get(0));
            }
            exports.handOver(spaces, tables, events);
        }
    }

    private void readSheet(Sheet sheet, double perByte, Consumer<SpaceRow> spaces, Consumer<TableRow> tables)
            throws IOException {
        Numbers numbers = new Numbers(sheet);
        SheetTimes times = new SheetTimes(sheet, context, scratch);
        boolean aboutSpaces = isAboutSpaces(sheet);
        boolean aboutTables = !aboutSpaces || (sheet.has(Columns.TABLE) && TableRowReader.isIn(sheet));
        Optional<SpaceRowReader> spaceReader = aboutSpaces
                ? Optional.of(new SpaceRowReader(sheet, context.system(), numbers, times))
                : Optional.empty();
        Optional<TableRowReader> tableReader =
                aboutTables ? Optional.of(new TableRowReader(sheet, numbers, times)) : Optional.empty();
        NamedTotals namedTotals = new NamedTotals(sheet, numbers);
        boolean hasRows = false;
        boolean hasTotals = false;
        try (Stream<Row> rows = sheet.rows()) {
            for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
                Row row = each.next();
                if (row.isTotal()) {
                    hasTotals = true;
                } else if (!namedTotals.includes(row)) {
                    hasRows = true;
                    spaceReader.ifPresent(reader -> reader.read(row).forEach(spaces));
                    tableReader.flatMap(reader -> reader.read(row)).ifPresent(tables);
                }
                advance(perByte * row.length());
            }
            if (hasTotals) {
                TotalsCheck.check(sheet, numbers, scratch);
            }
        } catch (CsvParseException e) {
            throw Sheet.unreadable(sheet.name(), e);
        }
        if (!hasRows) {
            throw new BadUsage("there are no rows under the header, so nothing can be judged").at(sheet.name());
        }
        spaceReader.ifPresent(SpaceRowReader::finish);
    }

    /** A sheet with no sign of tables is taken to be about spaces, so that its refusal names their columns. */
    private static boolean isAboutSpaces(Sheet sheet) {
        return SpaceRowReader.hasLimits(sheet) || !(sheet.has(Columns.TABLE) || TableRowReader.isIn(sheet));
    }

    /** Merges the rounds of spaces and of tables by time. Where the times are equal, spaces come first. */
    private void handOver(DiskSort<SpaceRow> spaces, DiskSort<TableRow> tables, Events events) throws IOException {
        double perRow = (1 - done) / (spaces.size() + tables.size());
        ConflictCauses conflicts = new ConflictCauses(context.timeZone());
        TableRounds tableRounds =
                new TableRounds(context.system(), conflicts, tables.sorted(), () -> advance(perRow), events);
        SpaceRounds spaceRounds = new SpaceRounds(conflicts, event -> {
            if (event.getEvent() instanceof SpaceSample sample) {
                tableRounds.handOverBefore(sample.getSampledAt());
            }
            events.space(event);
        });
        spaces.sorted().forEachRemaining(row -> {
            spaceRounds.add(row);
            advance(perRow);
        });
        spaceRounds.finish();
        tableRounds.handOverBefore(Instant.MAX);
    }

    private void advance(double share) {
        done += share;
        progress.accept(done);
    }
}
