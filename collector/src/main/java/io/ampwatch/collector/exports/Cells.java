package io.ampwatch.collector.exports;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.exports.Sheet.Row;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The numbers and times of one sheet, in whatever spelling it uses. */
final class Cells {
    static final String TIME = "CollectedAt";
    static final String LOG_DATE = "LogDate";
    static final String LOG_TIME = "LogTime";
    static final List<String> COLUMNS = List.of(TIME, LOG_DATE, LOG_TIME);

    private final boolean timed;
    private final Origin origin;
    private final Numbers numbers;
    private final Spelling<Instant> times;
    private String lastTimeText = "";
    private Instant lastTime;

    Cells(Sheet sheet, Origin origin, List<String> numberColumns, List<String> otherTimeColumns) {
        timed = sheet.has(TIME) || sheet.has(LOG_DATE);
        this.origin = origin;
        numbers = new Numbers(sheet, numberColumns);
        times = Times.in(
                sheet, Stream.concat(Stream.of(TIME), otherTimeColumns.stream()).toList(), origin.timeZone());
        lastTime = origin.asOf();
    }

    Instant sampledAt(Row row) {
        if (timed && (lastTimeText.isEmpty() || !lastTimeText.equals(row.text(TIME)))) {
            lastTime = time(row, TIME);
            lastTimeText = row.text(TIME);
            try {
                Contract.checkTime(lastTime, requireNonNullElse(origin.arrival(), lastTime));
            } catch (Refusal e) {
                throw e.at(row.place(TIME));
            }
        }
        return lastTime;
    }

    Instant time(Row row, String column) {
        return row.get(column, text -> times.read(text).orElseThrow(() -> new BadValue(Times.NO_TIME)));
    }

    long whole(Row row, String column, long highest) {
        return row.get(column, text -> numbers.whole(text, highest));
    }

    long roundedDown(Row row, String column, long highest) {
        return row.get(column, text -> numbers.roundedDown(text, highest));
    }

    double percent(Row row, String column) {
        return row.get(column, numbers::percent);
    }
}
