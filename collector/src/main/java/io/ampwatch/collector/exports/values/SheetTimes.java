package io.ampwatch.collector.exports.values;

import static io.ampwatch.collector.exports.sheet.Columns.TIME;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.exports.sheet.BadValue;
import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.refusals.BadRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the times of one sheet, in whichever format it uses. */
public final class SheetTimes {
    /** Parsing a time costs as much as reading a hundred rows, and rows in another order than by time keep repeating theirs. */
    private static final int TIMES_REMEMBERED = 100_000;

    private final Sheet sheet;
    private final ExportContext context;
    private final Path scratch;
    private final boolean timed;

    private final FormatDetector<ParsedTime> times;
    private final Map<String, ParsedTime> parsed = new HashMap<>();
    private final int[] positions;

    /** A row that is known to have {@code lastTime}, as has every row whose time is written the same way. */
    private @Nullable Row lastRow;

    private Instant lastTime = Instant.EPOCH;
    private @Nullable BitSet secondPass;

    public SheetTimes(Sheet sheet, ExportContext context, Path scratch) {
        this.sheet = sheet;
        this.context = context;
        this.scratch = scratch;
        timed = sheet.has(TIME) || sheet.has(Columns.LOG_DATE);
        times = Times.in(sheet, context);
        positions = sheet.positions(List.of(TIME, Columns.LOG_DATE, Columns.LOG_TIME));
    }

    /** False if the rows have no time of their own. */
    public boolean areGiven() {
        return timed;
    }

    public Instant sampledAt(Row row) {
        if (!timed) {
            return context.asOf();
        }
        if (lastRow == null || !row.repeats(lastRow, positions)) {
            ParsedTime time = sampleTime(row);
            lastTime = checked(time.repeats() && isInSecondPass(row) ? time.later() : time.earlier(), row, TIME);
            lastRow = time.repeats() ? null : row;
        }
        return lastTime;
    }

    /** Reads the time of something that has happened, and so cannot lie in the future. */
    public Instant past(Row row, String column) {
        return checked(row.get(column, this::instant), row, column);
    }

    /** Reads any other time than the sample's. In the hour that repeats, it is taken as the earlier one. */
    public Instant instant(String text) {
        return parse(text).earlier();
    }

    private Instant checked(Instant time, Row row, String column) {
        try {
            return Contract.checkTime(time, requireNonNullElse(context.arrival(), time));
        } catch (BadRecord e) {
            throw e.at(row.place(column));
        }
    }

    private ParsedTime parse(String text) {
        return times.read(text).orElseThrow(() -> new BadValue("is not a time: write it like 2026-03-02 18:30:00"));
    }

    private ParsedTime sampleTime(Row row) {
        if (parsed.size() == TIMES_REMEMBERED) {
            parsed.clear();
        }
        return parsed.computeIfAbsent(row.text(TIME), unknown -> row.get(TIME, this::parse));
    }

    private boolean isInSecondPass(Row row) {
        if (secondPass == null) {
            try {
                secondPass = new RepeatedHour(context).secondPass(sheet, this::sampleTime, scratch);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return secondPass.get(row.line());
    }
}
