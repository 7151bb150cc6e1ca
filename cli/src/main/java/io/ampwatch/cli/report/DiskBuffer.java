package io.ampwatch.cli.report;

import io.ampwatch.schemas.encoding.AvroSerde;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;

/** Holds any number of records on disk, so that nothing is printed or sent before the last row has proved good. */
public final class DiskBuffer<T extends SpecificRecord> implements Closeable {
    private final AvroSerde<T> serde;
    private final Path file;
    private final DataOutputStream out;
    private long count;

    public DiskBuffer(AvroSerde<T> serde, Path scratch) throws IOException {
        this.serde = serde;
        file = Files.createTempFile(scratch, "spool", "");
        out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    }

    public void add(T record) {
        byte[] bytes = serde.encode(record);
        try {
            out.writeInt(bytes.length);
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        count++;
    }

    /** Counts up to 2 GiB. */
    public int bytes() {
        return out.size();
    }

    public void forEach(Consumer<T> action) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            out.flush();
            for (long i = 0; i < count; i++) {
                action.accept(serde.decode(in.readNBytes(in.readInt())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
