package io.ampwatch.collector.exports;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the lines under one title of a BTEQ report fall into cells. */
final class Layout {
    static final Pattern DASHES = Pattern.compile("\\s*-+(?:[ |]++-++)++\\s*");

    private static final Pattern GAP = Pattern.compile(" {2,}");
    private static final Pattern SEPARATOR = Pattern.compile("[|;\\t]");

    private final List<MatchResult> spans;
    private final Pattern separator;

    /** Without a line of dashes, cells are told apart by their gaps alone. */
    Layout(String title, String dashes) {
        Matcher found = SEPARATOR.matcher(title);
        separator = found.find() ? Pattern.compile(Pattern.quote(found.group())) : GAP;
        spans = separator == GAP
                ? Pattern.compile("-+").matcher(dashes).results().toList()
                : List.of();
    }

    /** BTEQ pads other scripts by bytes or by width, as the session has it, so such a line goes by its gaps if it can. */
    List<String> cells(String line) {
        List<String> byGaps = Stream.of(separator.split(separator == GAP ? line.strip() : line, -1))
                .map(String::strip)
                .toList();
        if (spans.isEmpty() || (byGaps.size() == spans.size() && !line.chars().allMatch(letter -> letter < 128))) {
            return byGaps;
        }
        List<String> cells = new ArrayList<>();
        int end = 0;
        for (MatchResult span : spans) {
            if (!part(line, end, span.start()).isEmpty()) {
                return byGaps;
            }
            cells.add(part(line, span.start(), span.end()));
            end = span.end();
        }
        return part(line, end, line.length()).isEmpty() ? cells : byGaps;
    }

    private static String part(String line, int start, int end) {
        return line.substring(Math.min(start, line.length()), Math.min(end, line.length()))
                .strip();
    }
}
