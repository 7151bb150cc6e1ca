package io.ampwatch.collector.exports.sheet;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words with which reports and spreadsheets mark a total, such as "Grand Total" and "SALES Total". */
public final class TotalLabels {
    /** The label that the reader of BTEQ reports gives to the line of a WITH clause that BTEQ titles Sum(...). */
    public static final String WITH_SUM = "Sum(WITH)";

    /** The label of the line of any other WITH clause, whose aggregate is not known. */
    public static final String WITH_OTHER = "Summary(WITH)";

    private static final String SUMS = "(?:grand|sub|sous)?[ -]?total(?:s|e)?(?: g[eé]n[eé]ral| geral| complessivo)?"
            + "|(?:eind)?totaal|(?:gesamt|teil|zwischen)?(?:ergebnis|summe)|gesamt|all|sum|somme|合計|総計|集計";
    private static final String OTHERS = "(?:grand )?(?:average|avg|max(?:imum)?|min(?:imum)?|count|summary)";
    private static final Pattern CALL = pattern("(?:sum|" + OTHERS + ")\\(.*\\)");
    private static final List<Pattern> ANY = forms(SUMS + "|" + OTHERS);
    private static final List<Pattern> NO_SUM = forms(OTHERS);

    private TotalLabels() {}

    public static boolean isLabel(String cell) {
        return subject(cell).isPresent();
    }

    /** True if the text holds the title that Teradata gives to an aggregate, such as Sum(CurrentPerm). */
    public static boolean holdsAggregateTitle(String text) {
        return CALL.matcher(text).find();
    }

    public static boolean namesOtherThanSum(String cell) {
        return NO_SUM.stream().anyMatch(form -> form.matcher(cell).matches());
    }

    /** What a label is the total of: SALES for "SALES Total", and the empty text for "Total". */
    public static Optional<String> subject(String cell) {
        return ANY.stream()
                .map(form -> form.matcher(cell))
                .filter(Matcher::matches)
                .map(label -> label.group(1))
                .findFirst();
    }

    private static List<Pattern> forms(String words) {
        return Stream.of("[*= ]*+(?:%s)(?:\\(.*\\))?[*=: ]*+()", "(.+?) (?:%s):?", "(?:%s):? (?:for |of )?(.+?):?")
                .map(form -> pattern(form.replace("%s", words)))
                .toList();
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}
