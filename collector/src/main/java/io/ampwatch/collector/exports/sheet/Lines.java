package io.ampwatch.collector.exports.sheet;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.nio.file.Path;

/** A text file line by line, without the empty ones. */
public final class Lines {
    /** In characters. */
    static final int LONGEST = 1 << 20;

    private Lines() {}

    /** With a separator and a quote that no text holds, each line is one field. The caller closes the reader. */
    public static CsvReader<CsvRecord> of(Path file) throws IOException {
        return csv().fieldSeparator('\uFFFF').quoteCharacter('\uFFFE').ofCsvRecord(file);
    }

    static CsvReader.CsvReaderBuilder csv() {
        return CsvReader.builder()
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(LONGEST);
    }
}
