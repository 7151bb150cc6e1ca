package io.ampwatch.collector.exports.bteq;

import io.ampwatch.collector.exports.sheet.FileLine;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a status line of BTEQ says about the result below it.
 *
 * @param columns 0 if it does not say
 */
record StatusLine(FileLine place, long rows, long columns) {
    private static final Pattern COUNTS = Pattern.compile(
            "\\s*\\*\\*\\* .*?\\b(No|One|\\d{1,18}) rows? found\\.(?: +(One|\\d{1,9}) columns? returned)?");

    static Optional<StatusLine> in(String line, FileLine place) {
        Matcher counts = COUNTS.matcher(line);
        return counts.lookingAt()
                ? Optional.of(new StatusLine(
                        place, count(counts.group(1)), counts.group(2) == null ? 0 : count(counts.group(2))))
                : Optional.empty();
    }

    /** BTEQ counts the totals of a WITH clause as rows, but one total may take several lines. */
    void checkRows(long held, long totalLines) {
        if (rows < held || rows > held + totalLines) {
            throw place.refusal("the report announces " + rows + " rows, but holds " + held
                    + (totalLines == 0 ? "" : " and " + totalLines + " of totals")
                    + (rows < held ? ": rows were added to it" : ": it was cut, or RETLIMIT is set"));
        }
    }

    private static long count(String word) {
        return switch (word) {
            case "No" -> 0;
            case "One" -> 1;
            default -> Long.parseLong(word);
        };
    }
}
