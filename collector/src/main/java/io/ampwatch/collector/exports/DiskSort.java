package io.ampwatch.collector.exports;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.SpaceKind;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Puts any number of one system's readings into sample order, in bounded memory, by way of a scratch folder. */
final class DiskSort implements Closeable {
    private static final long MEMORY_BYTES = 48_000_000;
    private static final long NO_PEAK = -1;
    private static final List<SpaceKind> KINDS = List.of(SpaceKind.values());

    private static final AvroSerde<Holder> HOLDERS = AvroSerde.of(Holder.class);

    private final String system;
    private final List<String> files = new ArrayList<>();
    private final Path unsorted;
    private final DataWriter<FileReading> intake;
    private final IteratingSorter<FileReading> sorter;
    private long size;

    DiskSort(String system, Path scratch) throws IOException {
        this.system = system;
        unsorted = Files.createTempFile(scratch, "rows", "");
        intake = new Writers().constructWriter(Files.newOutputStream(unsorted));
        SortConfig config = new SortConfig()
                .withMaxMemoryUsage(MEMORY_BYTES)
                .withTempFileProvider(
                        () -> Files.createTempFile(scratch, "sort", "").toFile());
        sorter = new IteratingSorter<>(config, new Readers(), new Writers(), FileReading.BY_SAMPLE);
    }

    void add(FileReading row) {
        if (files.lastIndexOf(row.file()) < 0) {
            files.add(row.file());
        }
        try {
            intake.writeEntry(row);
            size++;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long size() {
        return size;
    }

    Iterator<FileReading> sorted() throws IOException {
        intake.close();
        return sorter.sort(new Readers().constructReader(Files.newInputStream(unsorted)));
    }

    @Override
    public void close() throws IOException {
        sorter.close();
        intake.close();
    }

    /** Field by field, since AvroSerde here makes a long check a quarter slower. A new field must be added by hand. */
    private void write(FileReading row, BinaryEncoder out) throws IOException {
        AmpReading reading = row.reading();
        out.writeString(reading.getDatabase());
        out.writeEnum(KINDS.indexOf(reading.getKind()));
        out.writeLong(reading.getSampledAt().toEpochMilli());
        out.writeInt(reading.getVproc());
        out.writeLong(reading.getQuotaBytes());
        out.writeLong(reading.getProfileQuotaBytes());
        out.writeInt(reading.getSkewPercent());
        out.writeLong(reading.getUsedBytes());
        out.writeLong(Objects.requireNonNullElse(reading.getPeakBytes(), NO_PEAK));
        out.writeBytes(reading.getHolder() == null ? new byte[0] : HOLDERS.encode(reading.getHolder()));
        out.writeInt(files.lastIndexOf(row.file()));
        out.writeLong(row.line());
    }

    private FileReading read(BinaryDecoder in) throws IOException {
        AmpReading reading = new AmpReading();
        reading.setSystem(system);
        reading.setDatabase(in.readString());
        reading.setKind(KINDS.get(in.readEnum()));
        reading.setSampledAt(Instant.ofEpochMilli(in.readLong()));
        reading.setVproc(in.readInt());
        reading.setQuotaBytes(in.readLong());
        reading.setProfileQuotaBytes(in.readLong());
        reading.setSkewPercent(in.readInt());
        reading.setUsedBytes(in.readLong());
        long peak = in.readLong();
        reading.setPeakBytes(peak == NO_PEAK ? null : peak);
        byte[] holder = Utils.toArray(in.readBytes(null));
        reading.setHolder(holder.length == 0 ? null : HOLDERS.decode(holder));
        return new FileReading(reading, files.get(in.readInt()), in.readLong());
    }

    private final class Writers extends DataWriterFactory<FileReading> {
        @Override
        public DataWriter<FileReading> constructWriter(OutputStream file) {
            BinaryEncoder out = EncoderFactory.get().binaryEncoder(file, null);
            return new DataWriter<>() {
                @Override
                public void writeEntry(FileReading row) throws IOException {
                    write(row, out);
                }

                @Override
                public void close() throws IOException {
                    out.flush();
                    file.close();
                }
            };
        }
    }

    private final class Readers extends DataReaderFactory<FileReading> {
        @Override
        public DataReader<FileReading> constructReader(InputStream file) {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(file, null);
            return new DataReader<>() {
                @Override
                public @Nullable FileReading readNext() throws IOException {
                    return in.isEnd() ? null : read(in);
                }

                @Override
                public int estimateSizeInBytes(FileReading row) {
                    return 256 + 4 * row.foldedDatabase().length();
                }

                @Override
                public void close() throws IOException {
                    file.close();
                }
            };
        }
    }
}
