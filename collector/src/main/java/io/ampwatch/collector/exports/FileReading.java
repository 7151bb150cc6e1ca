package io.ampwatch.collector.exports;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;

/** One kind's figures from one row, and where they stood. The reading's AMP count is not known yet. */
record FileReading(AmpReading reading, String foldedDatabase, Place place) {
    static final Comparator<FileReading> BY_SAMPLE = Comparator.comparing(
                    (FileReading row) -> row.reading().getSampledAt())
            .thenComparing(FileReading::foldedDatabase)
            .thenComparing(row -> row.reading().getKind());

    FileReading(AmpReading reading, Place place) {
        this(reading, Names.fold(reading.getDatabase()), place);
    }
}
