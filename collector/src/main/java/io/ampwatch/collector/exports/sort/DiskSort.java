package io.ampwatch.collector.exports.sort;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Puts any number of rows in order, in bounded memory, by way of a scratch folder. */
public final class DiskSort<T> implements Closeable {
    /** How one kind of row is kept on disk. */
    public interface Codec<T> {
        void write(T row, BinaryEncoder out) throws IOException;

        T read(BinaryDecoder in) throws IOException;

        /** About what the row takes in memory. */
        int bytes(T row);
    }

    private static final long MEMORY_BYTES = 48_000_000;

    private final Codec<T> codec;
    private final Path unsorted;
    private final DataWriter<T> intake;
    private final IteratingSorter<T> sorter;
    private long size;

    public DiskSort(Codec<T> codec, Comparator<T> order, Path scratch) throws IOException {
        this.codec = codec;
        unsorted = Files.createTempFile(scratch, "rows", "");
        intake = new Writers().constructWriter(Files.newOutputStream(unsorted));
        SortConfig config = new SortConfig()
                .withMaxMemoryUsage(MEMORY_BYTES)
                .withTempFileProvider(
                        () -> Files.createTempFile(scratch, "sort", "").toFile());
        sorter = new IteratingSorter<>(config, new Readers(), new Writers(), order);
    }

    public void add(T row) {
        try {
            intake.writeEntry(row);
            size++;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long size() {
        return size;
    }

    /** Ends the adding of rows, and gives them in order. */
    public Iterator<T> sorted() throws IOException {
        intake.close();
        if (size == 0) {
            return Collections.emptyIterator();
        }
        return sorter.sort(new Readers().constructReader(Files.newInputStream(unsorted)));
    }

    @Override
    public void close() throws IOException {
        sorter.close();
        intake.close();
    }

    private final class Writers extends DataWriterFactory<T> {
        @Override
        public DataWriter<T> constructWriter(OutputStream file) {
            BinaryEncoder out = EncoderFactory.get().binaryEncoder(file, null);
            return new DataWriter<>() {
                @Override
                public void writeEntry(T row) throws IOException {
                    codec.write(row, out);
                }

                @Override
                public void close() throws IOException {
                    out.flush();
                    file.close();
                }
            };
        }
    }

    private final class Readers extends DataReaderFactory<T> {
        @Override
        public DataReader<T> constructReader(InputStream file) {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(file, null);
            return new DataReader<>() {
                @Override
                public @Nullable T readNext() throws IOException {
                    return in.isEnd() ? null : codec.read(in);
                }

                @Override
                public int estimateSizeInBytes(T row) {
                    return codec.bytes(row);
                }

                @Override
                public void close() throws IOException {
                    file.close();
                }
            };
        }
    }
}
