package io.ampwatch.collector.exports;

import java.io.IOException;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;

/** Where a row stood. */
record Place(String file, long line) {
    static Place read(List<String> files, BinaryDecoder in) throws IOException {
        return new Place(files.get(in.readInt()), in.readLong());
    }

    void write(List<String> files, BinaryEncoder out) throws IOException {
        out.writeInt(files.indexOf(file));
        out.writeLong(line);
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
