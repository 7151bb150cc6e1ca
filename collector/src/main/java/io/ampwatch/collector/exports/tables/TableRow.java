package io.ampwatch.collector.exports.tables;

import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Quoted;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.kafka.common.utils.Utils;

/**
 * What one row says of a table, and where it stood.
 *
 * @param oneAmp true if its size is that of one AMP alone
 * @param rounded true if its size or total was written without its last digits
 * @param statistic what tells its statistic from the table's others; empty if the file does not say
 */
public record TableRow(
        TableReading reading, String key, boolean oneAmp, boolean rounded, String statistic, FileLine place) {
    public static final Comparator<TableRow> BY_TABLE =
            Comparator.comparing((TableRow row) -> row.reading().getSampledAt()).thenComparing(TableRow::key);

    TableRow(TableReading reading, boolean oneAmp, boolean rounded, String statistic, FileLine place) {
        this(reading, Names.tableKey("", reading.getDatabase(), reading.getTable()), oneAmp, rounded, statistic, place);
    }

    String name() {
        return Quoted.of(reading.getDatabase()) + "." + Quoted.of(reading.getTable());
    }

    public record Codec(List<String> files) implements DiskSort.Codec<TableRow> {
        private static final AvroSerde<TableReading> READINGS = AvroSerde.of(TableReading.class);

        @Override
        public void write(TableRow row, BinaryEncoder out) throws IOException {
            out.writeBytes(READINGS.encode(row.reading()));
            out.writeString(row.key());
            out.writeBoolean(row.oneAmp());
            out.writeBoolean(row.rounded());
            out.writeString(row.statistic());
            row.place().write(files, out);
        }

        @Override
        public TableRow read(BinaryDecoder in) throws IOException {
            return new TableRow(
                    READINGS.decode(Utils.toArray(in.readBytes(null))),
                    in.readString(),
                    in.readBoolean(),
                    in.readBoolean(),
                    in.readString(),
                    FileLine.read(files, in));
        }

        @Override
        public int bytes(TableRow row) {
            return 640 + 4 * (row.key().length() + row.statistic().length());
        }
    }
}
