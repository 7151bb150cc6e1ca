package io.ampwatch.collector.exports.sheet;

import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;

/** A line of a file, for messages that say where a row stood. */
public record FileLine(String file, long line) {
    public static FileLine read(List<String> files, BinaryDecoder in) throws IOException {
        return new FileLine(files.get(in.readInt()), in.readLong());
    }

    public void write(List<String> files, BinaryEncoder out) throws IOException {
        out.writeInt(files.indexOf(file));
        out.writeLong(line);
    }

    /** A refusal of the file that names this line. */
    public BadUsage refusal(String problem) {
        return new BadUsage(this + ": " + problem);
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
