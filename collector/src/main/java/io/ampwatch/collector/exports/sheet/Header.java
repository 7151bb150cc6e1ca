package io.ampwatch.collector.exports.sheet;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The line of a file that names its columns, and the separator that it uses. */
record Header(int line, char separator, Titles titles) {
    private static final int LINES_SEARCHED = 100;

    /** Takes the line that names the most known columns, since a title or the query may stand above it. */
    static Header find(String name, Path file) throws IOException {
        List<CsvRecord> lines;
        try (CsvReader<CsvRecord> all = Lines.of(file)) {
            lines = all.stream().limit(LINES_SEARCHED).toList();
        }
        List<Header> candidates = lines.stream()
                .flatMap(line -> Stream.of(',', ';', '\t', '|').map(separator -> of(line, separator)))
                .filter(header -> header.titles.known() > 0)
                .toList();
        Header best = candidates.stream()
                .max(Comparator.comparingLong(header -> header.titles.known()))
                .orElseThrow(() -> noHeader(lines).at(name));
        Set<Integer> widths = candidates.stream()
                .filter(header -> header.titles.known() > 1)
                .map(header -> header.titles.size())
                .collect(Collectors.toSet());
        for (CsvRecord line : lines) {
            if (line.getStartingLineNumber() < best.line && DataPatterns.isDataAboveHeader(line.getField(0), widths)) {
                throw new FileLine(name, line.getStartingLineNumber())
                        .refusal("this looks like a row, but the header is below it, on line " + best.line
                                + "; keep each result in a file of its own, under its header: "
                                + Quoted.of(line.getField(0)));
            }
        }
        return best;
    }

    private static Header of(CsvRecord line, char separator) {
        List<String> cells = List.of(line.getField(0).split(Pattern.quote("" + separator), -1));
        return new Header((int) line.getStartingLineNumber(), separator, new Titles(cells));
    }

    private static BadUsage noHeader(List<CsvRecord> lines) {
        if (lines.stream().anyMatch(line -> line.getField(0).indexOf('\0') >= 0)) {
            return new BadUsage("no header: the file holds zero bytes, so it is UTF-16 without a byte order mark, or "
                    + "not text at all; save it as text in UTF-8");
        }
        return new BadUsage("no header: expected a line with column names such as Vproc and DatabaseName, "
                + "separated by commas, semicolons, tabs or bars");
    }
}
