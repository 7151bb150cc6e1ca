package io.ampwatch.collector.exports.sort;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.Merger;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Puts any number of rows in order, in bounded memory, by way of a scratch folder. Equal rows keep their order. */
public final class DiskSort<T> implements Closeable {
    /** How one kind of row is kept on disk. */
    public interface Codec<T> {
        void write(T row, BinaryEncoder out) throws IOException;

        T read(BinaryDecoder in) throws IOException;

        /** About what the row takes in memory. */
        int bytes(T row);
    }

    /** Rows that take less than this never reach the disk. */
    public static final long MEMORY_BYTES = 40_000_000;

    private static final int BUFFER_BYTES = 32 << 10;

    private final Codec<T> codec;
    private final Comparator<T> order;
    private final Path scratch;
    private final List<DataReader<T>> runs = new ArrayList<>();
    private List<T> held = new ArrayList<>();
    private long heldBytes;
    private long size;

    public DiskSort(Codec<T> codec, Comparator<T> order, Path scratch) {
        this.codec = codec;
        this.order = order;
        this.scratch = scratch;
    }

    public void add(T row) {
        held.add(row);
        size++;
        heldBytes += codec.bytes(row);
        if (heldBytes > MEMORY_BYTES) {
            spill();
        }
    }

    /** Adds rows that fill the memory by themselves, and so go to the disk at once. */
    public void addRun(List<T> rows) {
        held.addAll(rows);
        size += rows.size();
        spill();
    }

    private void spill() {
        held.sort(order);
        try {
            Path run = Files.createTempFile(scratch, "sort", "");
            try (OutputStream file = Files.newOutputStream(run)) {
                BinaryEncoder out =
                        new EncoderFactory().configureBufferSize(BUFFER_BYTES).binaryEncoder(file, null);
                for (T row : held) {
                    codec.write(row, out);
                }
                out.flush();
            }
            runs.add(new RunReader(Files.newInputStream(run, StandardOpenOption.DELETE_ON_CLOSE)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        held = new ArrayList<>();
        heldBytes = 0;
    }

    public long size() {
        return size;
    }

    /** Ends the adding of rows, and gives them in order. A row's memory is free once the row has been passed. */
    public Iterator<T> sorted() {
        if (runs.isEmpty()) {
            held.sort(order);
            Queue<T> rows = new ArrayDeque<>(held);
            held = new ArrayList<>();
            return Stream.generate(rows::remove).limit(size).iterator();
        }
        spill();
        try {
            DataReader<T> merged = Merger.mergedReader(order, runs);
            return Stream.generate(() -> next(merged)).limit(size).iterator();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        for (DataReader<T> run : runs) {
            run.close();
        }
    }

    private T next(DataReader<T> merged) {
        try {
            return merged.readNext();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads one file of sorted rows. */
    private final class RunReader extends DataReader<T> {
        private final InputStream file;
        private final BinaryDecoder in;

        RunReader(InputStream file) {
            this.file = file;
            in = new DecoderFactory().configureDecoderBufferSize(BUFFER_BYTES).binaryDecoder(file, null);
        }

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
    }
}
