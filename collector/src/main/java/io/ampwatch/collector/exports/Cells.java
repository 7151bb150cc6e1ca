package io.ampwatch.collector.exports;

import static io.ampwatch.collector.exports.Columns.TIME;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.exports.Sheet.Row;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.refusals.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbers and times of one sheet, in whatever spelling it uses. */
final class Cells {
    private final Sheet sheet;
    private final Origin origin;
    private final Path scratch;
    private final boolean timed;
    private final List<String> figureColumns;
    private final Numbers numbers;
    private final Spelling<Moment> times;
    private String lastTimeText = "";
    private @Nullable Moment lastTime;
    private @Nullable BitSet secondPass;

    Cells(Sheet sheet, Origin origin, Path scratch) {
        this.sheet = sheet;
        this.origin = origin;
        this.scratch = scratch;
        timed = sheet.has(TIME) || sheet.has(Columns.LOG_DATE);
        figureColumns = Columns.NUMBERS.stream()
                .filter(column -> sheet.has(column) && !column.equals(Columns.VPROC))
                .toList();
        numbers = new Numbers(sheet, Columns.NUMBERS);
        times = Times.in(sheet, origin);
    }

    Instant sampledAt(Row row) {
        if (!timed) {
            return origin.asOf();
        }
        Moment moment = sampleMoment(row);
        Instant time = moment.repeats() && isInSecondPass(row) ? moment.later() : moment.earlier();
        try {
            return Contract.checkTime(time, requireNonNullElse(origin.arrival(), time));
        } catch (Refusal e) {
            throw e.at(row.place(TIME));
        }
    }

    Instant time(Row row, String column) {
        return moment(row, column).earlier();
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

    /** The row's numbers that a total could be made of. */
    List<Figure> figures(Row row) {
        return figureColumns.stream()
                .flatMap(column -> row.get(column, text -> numbers.figure(column, text)).stream())
                .toList();
    }

    private Moment sampleMoment(Row row) {
        String text = row.text(TIME);
        if (lastTime == null || !lastTimeText.equals(text)) {
            lastTime = moment(row, TIME);
            lastTimeText = text;
        }
        return lastTime;
    }

    private Moment moment(Row row, String column) {
        return row.get(column, text -> times.read(text).orElseThrow(() -> new BadValue(Times.NO_TIME)));
    }

    private boolean isInSecondPass(Row row) {
        if (secondPass == null) {
            try {
                secondPass = new RepeatedHour(origin).secondPass(sheet, this::sampleMoment, scratch);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return secondPass.get(Math.toIntExact(row.place().line()));
    }
}
