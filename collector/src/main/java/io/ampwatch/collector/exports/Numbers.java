package io.ampwatch.collector.exports;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's numbers, however Teradata's tools and spreadsheets spell them. */
final class Numbers {
    private static final Set<String> NULLS = Set.of("", "?", "NULL", "(NULL)", "<NULL>", "[NULL]", "\\N");
    private static final int LONGEST_NULL = 6;
    private static final int LONGEST_PLAIN = 18;

    /** A spreadsheet drops the zeros of 1.00E+10, so such a number is taken to have at least this many digits. */
    private static final int FEWEST_DIGITS = 3;

    private final Spelling<BigDecimal> spelling;

    Numbers(Sheet sheet, List<String> columns) {
        spelling = new Spelling<>(
                sheet,
                columns,
                List.of(decimalMark('.', ','), decimalMark(',', '.')),
                fitting -> fitting,
                text -> "is ambiguous, since its mark may group digits or start decimals: export plain digits");
    }

    static boolean isNull(String text) {
        return text.length() <= LONGEST_NULL && NULLS.contains(text.toUpperCase(Locale.ROOT));
    }

    static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= LONGEST_PLAIN;
    }

    /** True for a number such as 1.29E+10, which has lost its last digits. */
    static boolean isRounded(String text) {
        return text.indexOf('E') >= 0 || text.indexOf('e') >= 0;
    }

    /** Nothing for a cell that holds no number. */
    Optional<Figure> figure(String column, String text) {
        return number(text).map(number -> new Figure(column, number.doubleValue(), slack(column, text, number)));
    }

    /** A limit divided by the AMPs need not be whole, and may be shown without its fraction. */
    private static double slack(String column, String text, BigDecimal number) {
        if (!isRounded(text) || number.signum() == 0) {
            return column.startsWith("Max") || number.scale() > 0 ? 1 : 0;
        }
        long digits = text.chars()
                .takeWhile(letter -> letter != 'E' && letter != 'e')
                .filter(Character::isDigit)
                .count();
        return Math.pow(10, (double) number.precision() - number.scale() - Math.max(FEWEST_DIGITS, digits)) / 2;
    }

    long whole(String text, long highest) {
        BigDecimal number = read(text, highest);
        if (number.scale() > 0) {
            throw new BadValue("is not a whole number");
        }
        return number.longValue();
    }

    /** For a limit divided by the AMPs, which need not come out even. */
    long roundedDown(String text, long highest) {
        return read(text, highest).longValue();
    }

    double percent(String text) {
        return read(text, 100).doubleValue();
    }

    private BigDecimal read(String text, long highest) {
        BigDecimal number = number(text).orElseThrow(() -> new BadValue("is not a number"));
        if (number.signum() < 0 || number.compareTo(BigDecimal.valueOf(highest)) > 0) {
            throw new BadValue("is not from 0 to " + highest);
        }
        return number;
    }

    private Optional<BigDecimal> number(String text) {
        return isPlain(text) ? Optional.of(BigDecimal.valueOf(Long.parseLong(text))) : spelling.read(text);
    }

    private static Spelling.Convention<BigDecimal> decimalMark(char mark, char grouping) {
        String gap = "[\\h'’" + grouping + "]";
        // Groups of two are the Indian way. BTEQ writes a blank for an exponent's plus.
        Pattern number = Pattern.compile("([+-]?(?:\\d{1,30}|[1-9]\\d{0,2}(?:" + gap + "\\d{2,3}){0,9}" + gap
                + "\\d{3}(?![eE])))(?:[" + mark + "](\\d{0,30}))?(?:[eE][ +]?(-?\\d{1,3}))?");
        Pattern gaps = Pattern.compile(gap);
        return text -> {
            Matcher parts = number.matcher(text);
            if (!parts.matches()) {
                return Optional.empty();
            }
            return Optional.of(new BigDecimal(gaps.matcher(parts.group(1)).replaceAll("")
                            + (parts.group(2) == null ? "" : "." + parts.group(2))
                            + (parts.group(3) == null ? "" : "E" + parts.group(3)))
                    .stripTrailingZeros());
        };
    }
}
