package io.ampwatch.collector.exports;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;

/** A text file line by line, without the empty ones. */
final class Lines {
    private Lines() {}

    /** With a separator and a quote that no text holds, each line is one field. The caller closes the reader. */
    static CsvReader<CsvRecord> of(Path file) throws IOException {
        return Header.csv().fieldSeparator('\uFFFF').quoteCharacter('\uFFFE').ofCsvRecord(file);
    }
}
