package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;

/** One row's figures for one kind of space, and where they stood. The reading's AMP count is not known yet. */
public record SpaceRow(AmpReading reading, String foldedDatabase, FileLine place) {
    public static final Comparator<SpaceRow> BY_SAMPLE = Comparator.comparing(
                    (SpaceRow row) -> row.reading().getSampledAt())
            .thenComparing(SpaceRow::foldedDatabase)
            .thenComparing(row -> row.reading().getKind());

    SpaceRow(AmpReading reading, FileLine place) {
        this(reading, Names.fold(reading.getDatabase()), place);
    }
}
