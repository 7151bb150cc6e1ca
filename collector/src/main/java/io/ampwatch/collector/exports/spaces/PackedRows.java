package io.ampwatch.collector.exports.spaces;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.io.BinaryData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Some or all rows of one sample. What they share is kept once, so that a row takes about 25 bytes. */
public final class PackedRows {
    static final Comparator<PackedRows> BY_SAMPLE = (one, other) -> {
        int order = Long.compare(one.millis, other.millis);
        order = order != 0 ? order : one.foldedDatabase.compareTo(other.foldedDatabase);
        return order != 0 ? order : one.shared.kind().compareTo(other.shared.kind());
    };

    /** Stands for a peak that is not known. */
    private static final long NO_PEAK = -1;

    /** Seven numbers of at most ten bytes. */
    private static final int LONGEST_ROW = 70;

    /** What rows must have in common to be packed together. */
    record Shared(
            Instant sampledAt,
            String database,
            SpaceKind kind,
            @Nullable Holder holder,
            String file) {
        static Shared of(SpaceRow row) {
            AmpReading amp = row.reading();
            return new Shared(
                    amp.getSampledAt(),
                    amp.getDatabase(),
                    amp.getKind(),
                    amp.getHolder(),
                    row.place().file());
        }
    }

    private final Shared shared;
    private final long millis;
    private final String foldedDatabase;
    private byte[] figures;
    private int length;

    public PackedRows(SpaceRow first) {
        this(Shared.of(first), Names.fold(first.reading().getDatabase()), new byte[0]);
        add(first);
    }

    private PackedRows(Shared shared, String foldedDatabase, byte[] figures) {
        this.shared = shared;
        millis = shared.sampledAt().toEpochMilli();
        this.foldedDatabase = foldedDatabase;
        this.figures = figures;
        length = figures.length;
    }

    void add(SpaceRow row) {
        if (length + LONGEST_ROW > figures.length) {
            figures = Arrays.copyOf(figures, length + length / 2 + LONGEST_ROW);
        }
        AmpReading amp = row.reading();
        add(amp.getVproc());
        add(amp.getQuotaBytes());
        add(amp.getProfileQuotaBytes());
        add(amp.getSkewPercent());
        add(amp.getUsedBytes());
        add(requireNonNullElse(amp.getPeakBytes(), NO_PEAK));
        add(row.place().line());
    }

    /** Gives the rows in the order in which they were added. */
    public void forEach(String system, Consumer<SpaceRow> action) {
        try {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(figures, 0, length, null);
            while (!in.isEnd()) {
                action.accept(read(system, in));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** About what this takes in memory. */
    int bytes() {
        return 200 + 2 * foldedDatabase.length() + (shared.holder() == null ? 0 : 200) + figures.length;
    }

    private void add(long figure) {
        length += BinaryData.encodeLong(figure, figures, length);
    }

    private SpaceRow read(String system, BinaryDecoder in) throws IOException {
        AmpReading amp = new AmpReading();
        amp.setSystem(system);
        amp.setDatabase(shared.database());
        amp.setKind(shared.kind());
        amp.setSampledAt(shared.sampledAt());
        amp.setHolder(shared.holder());
        amp.setVproc(in.readInt());
        amp.setQuotaBytes(in.readLong());
        amp.setProfileQuotaBytes(in.readLong());
        amp.setSkewPercent(in.readInt());
        amp.setUsedBytes(in.readLong());
        long peak = in.readLong();
        amp.setPeakBytes(peak == NO_PEAK ? null : peak);
        return new SpaceRow(amp, new FileLine(shared.file(), in.readLong()));
    }

    public record Codec(List<String> files) implements DiskSort.Codec<PackedRows> {
        private static final List<SpaceKind> KINDS = List.of(SpaceKind.values());
        private static final AvroSerde<Holder> HOLDERS = AvroSerde.of(Holder.class);

        @Override
        public void write(PackedRows rows, BinaryEncoder out) throws IOException {
            Shared shared = rows.shared;
            out.writeLong(rows.millis);
            out.writeString(shared.database());
            out.writeEnum(KINDS.indexOf(shared.kind()));
            out.writeBytes(shared.holder() == null ? new byte[0] : HOLDERS.encode(shared.holder()));
            out.writeInt(files.indexOf(shared.file()));
            out.writeString(rows.foldedDatabase);
            out.writeBytes(rows.figures, 0, rows.length);
        }

        @Override
        public PackedRows read(BinaryDecoder in) throws IOException {
            Shared shared = new Shared(
                    Instant.ofEpochMilli(in.readLong()),
                    in.readString(),
                    KINDS.get(in.readEnum()),
                    holder(Utils.toArray(in.readBytes(null))),
                    files.get(in.readInt()));
            return new PackedRows(shared, in.readString(), Utils.toArray(in.readBytes(null)));
        }

        @Override
        public int bytes(PackedRows rows) {
            return rows.bytes();
        }

        private static @Nullable Holder holder(byte[] encoded) {
            return encoded.length == 0 ? null : HOLDERS.decode(encoded);
        }
    }
}
