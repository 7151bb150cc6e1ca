package io.ampwatch.collector.exports;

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

/** Field by field, since AvroSerde here makes a long check a quarter slower. A new field must be added by hand. */
record ReadingCodec(String system, List<String> files) implements DiskSort.Codec<FileReading> {
    private static final long NO_PEAK = -1;
    private static final List<SpaceKind> KINDS = List.of(SpaceKind.values());
    private static final AvroSerde<Holder> HOLDERS = AvroSerde.of(Holder.class);

    @Override
    public void write(FileReading row, BinaryEncoder out) throws IOException {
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
        row.place().write(files, out);
    }

    @Override
    public FileReading read(BinaryDecoder in) throws IOException {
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
        return new FileReading(reading, Place.read(files, in));
    }

    @Override
    public int bytes(FileReading row) {
        return 256 + 4 * row.foldedDatabase().length();
    }
}
