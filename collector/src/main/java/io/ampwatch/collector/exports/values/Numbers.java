package io.ampwatch.collector.exports.values;

import io.ampwatch.collector.exports.sheet.BadValue;
import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.DataPatterns;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the numbers of one sheet, in any format that Teradata's tools and spreadsheets write. */
public final class Numbers {

    /** A spreadsheet drops the zeros of 1.00E+10, so such a number is taken to have at least this many digits. */
    private static final int FEWEST_DIGITS = 3;

    private final List<String> figureColumns;
    private final FormatDetector<BigDecimal> detector;

    public Numbers(Sheet sheet) {
        figureColumns = Columns.NUMBERS.stream()
                .filter(column -> sheet.has(column) && !column.equals(Columns.VPROC))
                .toList();
        detector = new FormatDetector<>(
                sheet,
                Columns.NUMBERS,
                List.of(decimalMark('.', ','), decimalMark(',', '.')),
                fitting -> fitting,
                text -> "is ambiguous, since its mark may group digits or start decimals: export plain digits");
    }

    /** Gives a reader, for {@link Row#get}, of whole numbers from 0 to the highest. */
    public Function<String, Long> whole(long highest) {
        return text -> {
            BigDecimal number = read(text, highest);
            if (number.scale() > 0) {
                throw new BadValue("is not a whole number");
            }
            return number.longValue();
        };
    }

    /** Gives a reader that drops a fraction, since a limit divided by the AMPs need not come out even. */
    public Function<String, Long> roundedDown(long highest) {
        return text -> read(text, highest).longValue();
    }

    public double percent(String text) {
        return read(text, 100).doubleValue();
    }

    /** The row's numbers that a total could be made of. */
    public List<Figure> figures(Row row) {
        return figureColumns.stream()
                .flatMap(column -> row.get(column, this::number).stream()
                        .map(number ->
                                new Figure(column, number.doubleValue(), slack(column, row.text(column), number))))
                .toList();
    }

    /** True for a number such as 1.29E+10, which has lost its last digits. */
    public static boolean isRounded(String text) {
        return text.indexOf('E') >= 0 || text.indexOf('e') >= 0;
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

    private BigDecimal read(String text, long highest) {
        BigDecimal number = number(text).orElseThrow(() -> new BadValue("is not a number"));
        if (number.signum() < 0 || number.compareTo(BigDecimal.valueOf(highest)) > 0) {
            throw new BadValue("is not from 0 to " + highest);
        }
        return number;
    }

    private Optional<BigDecimal> number(String text) {
        return DataPatterns.isPlainNumber(text)
                ? Optional.of(BigDecimal.valueOf(Long.parseLong(text)))
                : detector.read(text);
    }

    private static FormatDetector.Format<BigDecimal> decimalMark(char mark, char grouping) {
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
