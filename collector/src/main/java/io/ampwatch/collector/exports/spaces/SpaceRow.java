package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.schemas.avro.AmpReading;

/** One row's figures for one kind of space, and where they stood. The reading's AMP count is not known yet. */
public record SpaceRow(AmpReading reading, FileLine place) {}
