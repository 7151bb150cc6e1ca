package io.ampwatch.collector.exports;

import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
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

    private record Line(Place place, String text) {}

    private record Result(Place place, String title, int columns, boolean announced) {}

    private final Map<String, Place> results = new LinkedHashMap<>();
    private final Deque<Line> recent = new ArrayDeque<>();
    private Predicate<String> isRow = line -> false;
    private int rowWidth;
    private @Nullable Result result;
    private long lastResultLine;
    private @Nullable Refusal refusal;

    /** Learns what the rows of a wanted result look like, so that none is skipped just before or after it. */
    void watchFor(Predicate<String> row, int width) {
        rowWidth = width;
        isRow = row;
        recent.stream().filter(line -> row.test(line.text())).forEach(line -> refuseRow(line.place(), line.text()));
        recent.clear();
    }

    void beginResult(Place at, String title, int columns, boolean announced) {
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

    boolean hasResultSince(Place place) {
        return lastResultLine > place.line();
    }

    void add(Place at, String line) {
        if (result == null) {
            if (DataLines.looksLikeData(line) || isRow.test(line)) {
                refuseRow(at, line);
            }
            recent.addLast(new Line(at, line));
            if (recent.size() > LINES_REMEMBERED) {
                recent.removeFirst();
            }
        } else if (result.columns() != rowWidth && isRow.test(line)) {
            refuseRow(at, line);
        } else if (isAboutAmps(result.title()) && DataLines.looksLikeData(line)) {
            refuse(
                    result.place(),
                    "these look like rows for each AMP, but their titles are not the view's own, such as "
                            + "Vproc and DatabaseName: " + Quoted.of(result.title()));
        } else if (results.size() < MOST_WARNINGS
                && (result.announced() || line.chars().anyMatch(Character::isDigit))) {
            results.putIfAbsent(result.title(), result.place());
        }
    }

    /** Nothing is said before the end, because only then is it certain that the file is a report. */
    void report(Consumer<String> warnings) {
        if (refusal != null) {
            throw refusal;
        }
        results.forEach((title, place) ->
                warnings.accept(place + ": left out the result of another query, titled " + Quoted.of(title)));
    }

    private void refuseRow(Place at, String line) {
        refuse(at, "this looks like a row, but it belongs to no titles above it: " + Quoted.of(line.strip()));
    }

    private void refuse(Place at, String problem) {
        if (refusal == null) {
            refusal = new BadUsage(problem).at(at.toString());
        }
    }

    private static boolean isAboutAmps(String title) {
        return AMP_TITLE.matcher(title).find() && SPACE_TITLE.matcher(title).find();
    }
}
