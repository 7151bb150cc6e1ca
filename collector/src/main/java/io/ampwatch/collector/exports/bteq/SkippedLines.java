package io.ampwatch.collector.exports.bteq;

import io.ampwatch.collector.exports.sheet.DataPatterns;
import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the lines of a report that are not read. The result of some other query is left out with a warning.
 * Data under no titles, and rows for each AMP under unknown titles, are refused.
 */
final class SkippedLines {
    private static final Pattern AMP_TITLE = Pattern.compile("(?i)vproc|\\bamp_?(no|nr|id|num|number)?\\b");
    private static final Pattern SPACE_TITLE = Pattern.compile("(?i)database|\\bdb|table");
    private static final int MOST_WARNINGS = 20;
    private static final int LINES_REMEMBERED = 20;

    private record Line(FileLine place, String text) {}

    private record Result(FileLine place, String title, int columns, boolean announced) {}

    private final Map<String, FileLine> results = new LinkedHashMap<>();
    private final Deque<Line> recent = new ArrayDeque<>();
    private Predicate<String> isRow = line -> false;
    private int rowWidth;
    private @Nullable Result result;
    private long lastResultLine;
    private @Nullable BadUsage refusal;

    /** Learns what the rows of a wanted result look like, so that none is skipped just before or after it. */
    void watchFor(Predicate<String> row, int width) {
        rowWidth = width;
        isRow = row;
        recent.stream().filter(line -> row.test(line.text())).forEach(line -> refuseRow(line.place(), line.text()));
        recent.clear();
    }

    void beginResult(FileLine at, String title, int columns, boolean announced) {
        add(at, title);
        result = new Result(at, title.strip().replaceAll("\\s+", " "), columns, announced);
        lastResultLine = at.line();
    }

    void endResult() {
        result = null;
    }

    boolean isInResult() {
        return result != null;
    }

    boolean isInResultOfWidth(int columns) {
        return result != null && result.columns() == columns;
    }

    boolean hasResultSince(FileLine place) {
        return lastResultLine > place.line();
    }

    void add(FileLine at, String line) {
        if (result == null) {
            if (DataPatterns.looksLikeData(line) || isRow.test(line)) {
                refuseRow(at, line);
            }
            recent.addLast(new Line(at, line));
            if (recent.size() > LINES_REMEMBERED) {
                recent.removeFirst();
            }
        } else if (result.columns() != rowWidth && isRow.test(line)) {
            refuseRow(at, line);
        } else if (isAboutAmps(result.title()) && DataPatterns.looksLikeData(line)) {
            refuse(
                    result.place(),
                    "these look like rows for each AMP, but their titles are not the view's own, such as "
                            + "Vproc and DatabaseName: " + Quoted.of(result.title()));
        } else if (results.size() < MOST_WARNINGS
                && (result.announced() || line.chars().anyMatch(Character::isDigit))) {
            results.putIfAbsent(result.title(), result.place());
        }
    }

    /** Gives the refusal or the warnings. They wait for the end, since only then is the file known to be a report. */
    void report(Consumer<String> warnings) {
        if (refusal != null) {
            throw refusal;
        }
        results.forEach((title, place) ->
                warnings.accept(place + ": left out the result of another query, titled " + Quoted.of(title)));
    }

    private void refuseRow(FileLine at, String line) {
        refuse(at, "this looks like a row, but it belongs to no titles above it: " + Quoted.of(line.strip()));
    }

    private void refuse(FileLine at, String problem) {
        if (refusal == null) {
            refusal = at.refusal(problem);
        }
    }

    private static boolean isAboutAmps(String title) {
        return AMP_TITLE.matcher(title).find() && SPACE_TITLE.matcher(title).find();
    }
}
