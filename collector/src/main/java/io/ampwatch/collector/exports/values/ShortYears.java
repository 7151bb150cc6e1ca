package io.ampwatch.collector.exports.values;

import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.values.FormatDetector.Format;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides what a file means by dates such as 26/03/02, in which the year may stand first or last. */
final class ShortYears {
    private static final Pattern DATE = Pattern.compile("\\d\\d?([/.-])\\d\\d?\\1\\d\\d(?!\\d).*");
    private static final long TWO_DAYS = Duration.ofDays(2).toSeconds();
    private static final long YEAR = Duration.ofDays(360).toSeconds();

    /** The file's oldest and newest date, in seconds, if it is read in this format. */
    private record DateRange(Format<ParsedTime> format, long oldest, long newest) {
        long span() {
            return newest - oldest;
        }
    }

    private final Sheet sheet;
    private final ExportContext context;
    private final Format<ParsedTime> yearFirst;

    ShortYears(Sheet sheet, ExportContext context, Format<ParsedTime> yearFirst) {
        this.sheet = sheet;
        this.context = context;
        this.yearFirst = yearFirst;
    }

    static boolean isIn(String text) {
        return DATE.matcher(text).matches();
    }

    /** Of the formats that fit every date in the file, gives those that remain plausible. */
    List<Format<ParsedTime>> plausible(List<Format<ParsedTime>> fitting) {
        long now =
                Objects.requireNonNullElseGet(context.arrival(), Instant::now).getEpochSecond();
        List<DateRange> past = fitting.stream()
                .map(this::read)
                .filter(range -> range.newest() <= now + TWO_DAYS)
                .sorted(Comparator.comparingLong(DateRange::newest).reversed())
                .toList();
        return past.stream()
                .filter(range -> !rulesOut(past.get(0), range))
                .map(DateRange::format)
                .toList();
    }

    /**
     * Giving dates that are years older is not enough to rule a format out. The format with the newest dates must also
     * end today, or be BTEQ's default in one of its reports, or turn one date a year into a run of days.
     */
    private boolean rulesOut(DateRange newest, DateRange other) {
        return other.newest() < newest.newest() - YEAR
                && (Math.abs(newest.newest() - context.asOf().getEpochSecond()) <= TWO_DAYS
                        || (sheet.isFromReport() && newest.format().equals(yearFirst))
                        || other.span() >= Math.max(YEAR, 10 * newest.span()));
    }

    private DateRange read(Format<ParsedTime> format) {
        try (Stream<String> texts = sheet.values(Columns.TIMES)) {
            LongSummaryStatistics dates = texts.filter(ShortYears::isIn)
                    .flatMap(text -> format.apply(text).stream())
                    .mapToLong(time -> time.earlier().getEpochSecond())
                    .summaryStatistics();
            return dates.getCount() == 0
                    ? new DateRange(format, 0, 0)
                    : new DateRange(format, dates.getMin(), dates.getMax());
        }
    }
}
