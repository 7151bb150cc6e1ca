package io.ampwatch.collector.exports;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A delimited file in which every row is on the line that it had in its report, so that messages name that line. */
final class RewrittenFile implements Closeable {
    private final Path path;
    private final Writer out;
    private long lines;

    RewrittenFile(Path scratch) throws IOException {
        path = Files.createTempFile(scratch, "report", "");
        out = Files.newBufferedWriter(path);
    }

    Path path() {
        return path;
    }

    void write(long line, List<String> cells) throws IOException {
        while (++lines < line) {
            out.write('\n');
        }
        out.write(cells.stream()
                .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining("\t", "", "\n")));
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
