package io.ampwatch.collector.exports.sheet;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells data from titles, statements and other text by its look alone, without knowing its columns. */
public final class DataPatterns {
    /** Digits with any marks, and an exponent for whose plus BTEQ writes a blank. */
    public static final String NUMBER = "[+-]?\\d[\\d,.'’]*+(?:[eE][ +-]?\\d++)?";

    private static final Set<String> NULLS = Set.of("", "?", "NULL", "(NULL)", "<NULL>", "[NULL]", "\\N");
    private static final int LONGEST_NULL = 6;
    static final int LONGEST_PLAIN = 18;
    private static final Pattern NUMBER_CELL = Pattern.compile(NUMBER);
    private static final Pattern NUMBER_OR_TIME = Pattern.compile("[+-]?\\d[\\d\\h,.'’:/+ETZAPM-]*+");
    private static final Pattern NAME = Pattern.compile("\\p{L}");
    private static final Pattern STATEMENT =
            Pattern.compile("(?i)(?<![\\w.$#])(SEL|SELECT|WHERE|GROUP +BY|ORDER +BY|IN *\\(|VALUES *\\()(?![a-z_])");
    private static final List<Pattern> SEPARATORS =
            Stream.of(",", ";", "\t", "\\|", " {2,}").map(Pattern::compile).toList();

    private DataPatterns() {}

    public static boolean isNull(String text) {
        return text.length() <= LONGEST_NULL && NULLS.contains(text.toUpperCase(Locale.ROOT));
    }

    /** True for nothing but digits that fit a long. Nearly all numbers are so, and skip the slower patterns. */
    public static boolean isPlainNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= LONGEST_PLAIN;
    }

    /** True for at least two numbers and a name, set apart in any of the usual ways. */
    public static boolean looksLikeData(String line) {
        return splits(line).anyMatch(DataPatterns::hasNameAndNumbers);
    }

    /** In a line with as many values as a header has, one number is enough. A total of another width passes. */
    static boolean isDataAboveHeader(String line, Set<Integer> headerWidths) {
        return splits(line)
                .filter(cells ->
                        cells.size() > 2 && (headerWidths.contains(cells.size()) || !TotalLabels.isLabel(cells.get(0))))
                .anyMatch(cells -> hasNameAndNumbers(cells)
                        || (headerWidths.contains(cells.size())
                                && cells.stream().anyMatch(DataPatterns::isFigure)));
    }

    public static boolean isStatement(String line) {
        return STATEMENT.matcher(line).find();
    }

    public static boolean isFigure(String cell) {
        return NUMBER_OR_TIME.matcher(cell).matches();
    }

    /** A name may be all digits too, but then some number must be longer than those of a GROUP BY list. */
    private static boolean hasNameAndNumbers(List<String> cells) {
        List<String> numbers =
                cells.stream().filter(NUMBER_CELL.asMatchPredicate()).toList();
        boolean hasName = cells.stream()
                .anyMatch(cell -> !isFigure(cell) && NAME.matcher(cell).find());
        return hasName
                ? numbers.size() > 1
                : numbers.size() > 2 && numbers.stream().anyMatch(number -> number.length() > 3);
    }

    private static Stream<List<String>> splits(String line) {
        if (isStatement(line)) {
            return Stream.empty();
        }
        return SEPARATORS.stream()
                .map(separator -> separator
                        .splitAsStream(line.replace("\"", ""))
                        .map(String::strip)
                        .filter(cell -> !cell.isEmpty())
                        .toList());
    }
}
