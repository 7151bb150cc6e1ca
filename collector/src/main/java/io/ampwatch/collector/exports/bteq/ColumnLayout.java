package io.ampwatch.collector.exports.bteq;

import io.ampwatch.collector.exports.sheet.DataPatterns;
import io.ampwatch.collector.exports.sheet.Titles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the lines under one title of a BTEQ report fall into cells. */
final class ColumnLayout {
    private static final Pattern GAP = Pattern.compile(" {2,}");
    private static final Pattern SEPARATOR = Pattern.compile("[|;\\t]");
    private static final Pattern DASHES = Pattern.compile("-+");
    private static final Pattern WORDS = Pattern.compile("\\S++(?: \\S++)*+");
    private static final Pattern FIGURE = Pattern.compile("(?<![^\\s|;])" + DataPatterns.NUMBER + "(?![^\\s|;])");

    private final Pattern separator;
    private final List<MatchResult> spans;

    /** Where each column ends in the title's line. */
    private final List<Integer> ends;

    /** Without a line of dashes, cells are told apart by their gaps alone. */
    ColumnLayout(String title, String dashes) {
        Matcher found = SEPARATOR.matcher(title);
        boolean isFound = found.find();
        if (isFound || (title.contains(",") && new Titles(List.of(title.split(","))).known() > 1)) {
            separator = Pattern.compile(Pattern.quote(isFound ? found.group() : ","));
            spans = List.of();
            ends = Stream.concat(separator.matcher(title).results().map(MatchResult::start), Stream.of(title.length()))
                    .toList();
        } else {
            separator = GAP;
            List<MatchResult> underlined = DASHES.matcher(dashes).results().toList();
            spans = underlined.size() > 1 ? underlined : List.of();
            ends = (spans.isEmpty() ? WORDS.matcher(title).results() : spans.stream())
                    .map(MatchResult::end)
                    .toList();
        }
    }

    boolean hasSeparator() {
        return separator != GAP;
    }

    /** BTEQ pads text outside ASCII by bytes or by width, so such a line is split at its gaps where that fits. */
    List<String> cells(String line) {
        List<String> split = Stream.of(separator.split(hasSeparator() ? line : line.strip(), -1))
                .map(String::strip)
                .toList();
        if (hasSeparator()) {
            return split.size() > ends.size() && hasSeparatorsUnderTheTitles(line) ? cutAtEnds(line) : split;
        }
        if (spans.isEmpty() || (split.size() == spans.size() && !line.chars().allMatch(letter -> letter < 128))) {
            return split;
        }
        List<String> cells = new ArrayList<>();
        int end = 0;
        for (MatchResult span : spans) {
            if (!part(line, end, span.start()).isEmpty()) {
                return split;
            }
            cells.add(part(line, span.start(), span.end()));
            end = span.end();
        }
        return part(line, end, line.length()).isEmpty() ? cells : split;
    }

    /** Only the line's numbers, each in the column that it stands under. A total's title keeps to no column. */
    List<String> numbers(String line) {
        List<String> cells = new ArrayList<>(Collections.nCopies(ends.size(), ""));
        FIGURE.matcher(line).results().forEach(figure -> {
            int middle = (figure.start() + figure.end()) / 2;
            int column = (int) ends.stream().filter(end -> end <= middle).count();
            cells.set(Math.min(column, ends.size() - 1), figure.group());
        });
        return cells;
    }

    /** BTEQ quotes nothing, so a value may hold the separator, as grouped digits hold a comma. */
    private boolean hasSeparatorsUnderTheTitles(String line) {
        return ends.subList(0, ends.size() - 1).stream()
                .allMatch(end -> end < line.length()
                        && separator.matcher(line.substring(end, end + 1)).matches());
    }

    private List<String> cutAtEnds(String line) {
        return IntStream.range(0, ends.size())
                .mapToObj(i -> part(
                        line, i == 0 ? 0 : ends.get(i - 1) + 1, i == ends.size() - 1 ? line.length() : ends.get(i)))
                .toList();
    }

    private static String part(String line, int start, int end) {
        return line.substring(Math.min(start, line.length()), Math.min(end, line.length()))
                .strip();
    }
}
