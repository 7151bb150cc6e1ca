package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.AmpColumn;
import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.encoding.AvroSerde;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.kafka.common.utils.Utils;

/** Keeps a row on disk field by field, since AvroSerde would make the check of a long history a quarter slower. */
public record SpaceRowCodec(String system, List<String> files) implements DiskSort.Codec<SpaceRow> {
    /** Stands for a null figure. It cannot be -1, which is the figure of an unknown SKEW. */
    private static final long UNKNOWN = -2;

    private static final List<SpaceKind> KINDS = List.of(SpaceKind.values());
    private static final AvroSerde<Holder> HOLDERS = AvroSerde.of(Holder.class);

    @Override
    public void write(SpaceRow row, BinaryEncoder out) throws IOException {
        AmpReading reading = row.reading();
        out.writeString(reading.getDatabase());
        out.writeEnum(KINDS.indexOf(reading.getKind()));
        out.writeLong(reading.getSampledAt().toEpochMilli());
        out.writeInt(reading.getVproc());
        for (AmpColumn column : AmpColumn.ALL) {
            out.writeLong(
                    Objects.requireNonNullElse(column.get(reading), UNKNOWN).longValue());
        }
        out.writeBytes(reading.getHolder() == null ? new byte[0] : HOLDERS.encode(reading.getHolder()));
        row.place().write(files, out);
    }

    @Override
    public SpaceRow read(BinaryDecoder in) throws IOException {
        AmpReading reading = new AmpReading();
        reading.setSystem(system);
        reading.setDatabase(in.readString());
        reading.setKind(KINDS.get(in.readEnum()));
        reading.setSampledAt(Instant.ofEpochMilli(in.readLong()));
        reading.setVproc(in.readInt());
        for (AmpColumn column : AmpColumn.ALL) {
            long figure = in.readLong();
            if (figure != UNKNOWN) {
                column.set(reading, figure);
            }
        }
        byte[] holder = Utils.toArray(in.readBytes(null));
        reading.setHolder(holder.length == 0 ? null : HOLDERS.decode(holder));
        return new SpaceRow(reading, FileLine.read(files, in));
    }

    @Override
    public int bytes(SpaceRow row) {
        return 256 + 4 * row.foldedDatabase().length();
    }
}
