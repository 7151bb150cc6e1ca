package io.ampwatch.collector.exports;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.AmpReading;
import java.util.Comparator;

/** One kind's figures from one row, and where they stood. The reading's AMP count is not known yet. */
record FileReading(AmpReading reading, String foldedDatabase, String file, long line) {
    static final Comparator<FileReading> BY_SAMPLE = Comparator.comparing(
                    (FileReading row) -> row.reading().getSampledAt())
            .thenComparing(FileReading::foldedDatabase)
            .thenComparing(row -> row.reading().getKind());

    FileReading(AmpReading reading, String file, long line) {
        this(reading, Names.fold(reading.getDatabase()), file, line);
    }

    String place() {
        return file + ", line " + line;
    }
}
