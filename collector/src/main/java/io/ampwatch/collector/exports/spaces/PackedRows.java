package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.collector.exports.spaces.SpaceRow.Shared;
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

/** Some or all rows of one sample. What they share is kept once, so that a row takes about 15 bytes. */
public final class PackedRows {
    static final Comparator<PackedRows> BY_SAMPLE = (one, other) -> {
        int order = Long.compare(one.millis, other.millis);
        order = order != 0 ? order : one.foldedDatabase.compareTo(other.foldedDatabase);
        return order != 0 ? order : one.shared.kind().compareTo(other.shared.kind());
    };

    /** Seven numbers of at most ten bytes. */
    private static final int LONGEST_ROW = 70;

    private final Shared shared;
    private final long millis;
    private final String foldedDatabase;
    private byte[] figures;
    private int length;

    /** These two are kept as the difference from the row before, which is mostly small. */
    private long lastLine;

    private long lastQuota;

    public PackedRows(SpaceRow first) {
        this(first.shared(), Names.fold(first.shared().database()), new byte[0]);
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
        add(row.line() - lastLine);
        lastLine = row.line();
        add(row.vproc());
        add(row.quotaBytes() - lastQuota);
        lastQuota = row.quotaBytes();
        add(row.profileQuotaBytes());
        add(row.skewPercent());
        add(row.usedBytes());
        add(row.peakBytes());
    }

    /** Gives the rows in the order in which they were added. */
    public void forEach(Consumer<SpaceRow> action) {
        try {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(figures, 0, length, null);
            long line = 0;
            long quota = 0;
            while (!in.isEnd()) {
                line += in.readLong();
                int vproc = in.readInt();
                quota += in.readLong();
                action.accept(new SpaceRow(
                        shared, line, vproc, quota, in.readLong(), in.readInt(), in.readLong(), in.readLong()));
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
