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
    private static final Pattern PLAIN = Pattern.compile("\\d{1,18}");

    private final Spelling<BigDecimal> spelling;

    Numbers(Sheet sheet, List<String> columns) {
        spelling = new Spelling<>(
                sheet,
                columns,
                List.of(decimalMark('.', ','), decimalMark(',', '.')),
                "is ambiguous, since its mark may group digits or start decimals: export plain digits");
    }

    static boolean isNull(String text) {
        return NULLS.contains(text.toUpperCase(Locale.ROOT));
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
        BigDecimal number = PLAIN.matcher(text).matches()
                ? BigDecimal.valueOf(Long.parseLong(text))
                : spelling.read(text).orElseThrow(() -> new BadValue("is not a number"));
        if (number.signum() < 0 || number.compareTo(BigDecimal.valueOf(highest)) > 0) {
            throw new BadValue("is not from 0 to " + highest);
        }
        return number;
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
