package io.ampwatch.collector.exports;

import io.ampwatch.collector.exports.Spelling.Convention;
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

    /** The file's oldest and newest date, in seconds, if it is read by this convention. */
    private record Reading(Convention<Moment> convention, long oldest, long newest) {
        long span() {
            return newest - oldest;
        }
    }

    private final Sheet sheet;
    private final Origin origin;
    private final Convention<Moment> yearFirst;

    ShortYears(Sheet sheet, Origin origin, Convention<Moment> yearFirst) {
        this.sheet = sheet;
        this.origin = origin;
        this.yearFirst = yearFirst;
    }

    static boolean isIn(String text) {
        return DATE.matcher(text).matches();
    }

    /** Of the conventions that fit every date in the file, those that remain believable. */
    List<Convention<Moment>> believable(List<Convention<Moment>> fitting) {
        long now = Objects.requireNonNullElseGet(origin.arrival(), Instant::now).getEpochSecond();
        List<Reading> past = fitting.stream()
                .map(this::read)
                .filter(reading -> reading.newest() <= now + TWO_DAYS)
                .sorted(Comparator.comparingLong(Reading::newest).reversed())
                .toList();
        return past.stream()
                .filter(reading -> !rulesOut(past.get(0), reading))
                .map(Reading::convention)
                .toList();
    }

    /**
     * Being years older is not enough to rule a reading out. The newest one must also be today's, or be the default
     * of BTEQ in one of its reports, or make a run of days out of what would else be one date a year.
     */
    private boolean rulesOut(Reading newest, Reading other) {
        return other.newest() < newest.newest() - YEAR
                && (Math.abs(newest.newest() - origin.asOf().getEpochSecond()) <= TWO_DAYS
                        || (sheet.isFromReport() && newest.convention().equals(yearFirst))
                        || other.span() >= Math.max(YEAR, 10 * newest.span()));
    }

    private Reading read(Convention<Moment> convention) {
        try (Stream<String> texts = sheet.values(Columns.TIMES)) {
            LongSummaryStatistics dates = texts.filter(ShortYears::isIn)
                    .flatMap(text -> convention.apply(text).stream())
                    .mapToLong(time -> time.earlier().getEpochSecond())
                    .summaryStatistics();
            return dates.getCount() == 0
                    ? new Reading(convention, 0, 0)
                    : new Reading(convention, dates.getMin(), dates.getMax());
        }
    }
}
