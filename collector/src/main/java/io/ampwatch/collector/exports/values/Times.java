package io.ampwatch.collector.exports.values;

import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.Sheet;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats in which Teradata's tools and spreadsheets write times. */
public final class Times {

    private static final Pattern PARTS = Pattern.compile(
            "(?<date>.{6,30}?)(?:(?:T|,?\\h+)(?<clock>\\d{1,2}:[\\d:.]{2,15})\\h*(?<half>[AP]M)?\\h*"
                    + "(?<zone>Z|UTC|GMT|[+-][\\d:]{2,5})?)?",
            Pattern.CASE_INSENSITIVE);
    private static final List<String> UNAMBIGUOUS_DATES = List.of(
            "uuuu-M-d",
            "uuuu/M/d",
            "uuuu.M.d",
            "uuuuMMdd",
            "d.M.uuuu",
            "d-MMM-uuuu",
            "d MMM uuuu",
            "d MMMM uuuu",
            "MMM d[,] uuuu",
            "MMMM d[,] uuuu");
    private static final DateTimeFormatter CLOCK_24 = clock("H:mm[:ss]", "");
    private static final DateTimeFormatter CLOCK_12 = clock("h:mm[:ss]", "a");

    private Times() {}

    /** Reads a time that a person has typed, in a format that has only one meaning. */
    public static Optional<Instant> parse(String text, ZoneId zone) {
        return format(zone).apply(text).map(ParsedTime::earlier);
    }

    static FormatDetector<ParsedTime> in(Sheet sheet, ExportContext context) {
        ZoneId zone = context.timeZone();
        FormatDetector.Format<ParsedTime> yearFirst = format(zone, "uu/MM/dd", "uu-MM-dd", "uu.MM.dd");
        return new FormatDetector<>(
                sheet,
                Columns.TIMES,
                List.of(
                        format(zone, "d/M/uuuu", "d-M-uuuu", "d/M/uu", "d-M-uu", "d.M.uu", "d-MMM-uu"),
                        format(zone, "M/d/uuuu", "M-d-uuuu", "M/d/uu", "M-d-uu", "d-MMM-uu"),
                        yearFirst),
                new ShortYears(sheet, context, yearFirst)::plausible,
                text -> ShortYears.isIn(text)
                        ? "is ambiguous, since its two-digit year may come first (YY/MM/DD) or last: write dates like "
                                + "2026-03-02, with a four-digit year"
                        : "is ambiguous, since the day or the month may come first: write dates like 2026-03-02");
    }

    private static FormatDetector.Format<ParsedTime> format(ZoneId zone, String... ownDates) {
        List<DateTimeFormatter> dates = Stream.concat(UNAMBIGUOUS_DATES.stream(), Stream.of(ownDates))
                .map(pattern -> strict(builder().appendPattern(pattern)))
                .toList();
        return text -> {
            Matcher parts = PARTS.matcher(text);
            return parts.matches()
                    ? dates.stream()
                            .filter(date -> date.parseUnresolved(parts.group("date"), new ParsePosition(0)) != null)
                            .flatMap(date -> parsed(parts, date, zone).stream())
                            .findFirst()
                    : Optional.empty();
        };
    }

    private static Optional<ParsedTime> parsed(Matcher parts, DateTimeFormatter date, ZoneId defaultZone) {
        try {
            String zone = parts.group("zone");
            ZonedDateTime time = LocalDate.parse(parts.group("date"), date)
                    .atTime(timeOfDay(parts).truncatedTo(ChronoUnit.MILLIS))
                    .atZone(zone == null ? defaultZone : ZoneId.of(zone.toUpperCase(Locale.ROOT)));
            return Optional.of(new ParsedTime(
                    time.toInstant(), time.withLaterOffsetAtOverlap().toInstant()));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static LocalTime timeOfDay(Matcher parts) {
        String clock = parts.group("clock");
        String half = parts.group("half");
        if (clock == null) {
            return LocalTime.MIDNIGHT;
        }
        return half == null ? LocalTime.parse(clock, CLOCK_24) : LocalTime.parse(clock + half, CLOCK_12);
    }

    private static DateTimeFormatter clock(String digits, String suffix) {
        return strict(builder()
                .appendPattern(digits)
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .appendPattern(suffix));
    }

    private static DateTimeFormatterBuilder builder() {
        return new DateTimeFormatterBuilder().parseCaseInsensitive();
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
        return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }
}
