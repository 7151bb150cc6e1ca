package io.ampwatch.collector.exports.bteq;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A delimited file in which every row is on the line that it had in its report, so that messages name that line. */
final class DelimitedCopy implements Closeable {
    private final Path path;
    private final CsvWriter out;
    private long lines;

    DelimitedCopy(Path scratch) throws IOException {
        path = Files.createTempFile(scratch, "report", "");
        out = CsvWriter.builder()
                .fieldSeparator('\t')
                .quoteStrategy(QuoteStrategies.ALWAYS)
                .lineDelimiter(LineDelimiter.LF)
                .build(path);
    }

    Path path() {
        return path;
    }

    void write(long line, List<String> cells) {
        while (++lines < line) {
            out.writeRecord(List.of());
        }
        out.writeRecord(cells);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
