package io.ampwatch.cli.report;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ampwatch.schemas.encoding.AvroSerde;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;

/** Holds any number of records on disk, so that nothing is printed or sent before the last row has proved good. */
public final class DiskBuffer<T extends SpecificRecord> implements Iterable<T>, Closeable {
    private final AvroSerde<T> serde;
    private final FileChannel file;
    private final DataOutputStream out;
    private long count;

    public DiskBuffer(AvroSerde<T> serde, Path scratch) throws IOException {
        this.serde = serde;
        file = FileChannel.open(Files.createTempFile(scratch, "buffer", ""), READ, WRITE);
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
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

    /** The count stops at 2 GiB. */
    public int bytes() {
        return out.size();
    }

    /** Reads from the first record. A new iterator spoils the one before it. */
    @Override
    public Iterator<T> iterator() {
        try {
            out.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
            return Stream.generate(() -> read(in)).limit(count).iterator();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private T read(DataInputStream in) {
        try {
            return serde.decode(in.readNBytes(in.readInt()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
