package io.ampwatch.collector.exports;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.collector.exports.spaces.PackedRows;
import io.ampwatch.collector.exports.spaces.SpaceRow;
import io.ampwatch.collector.exports.tables.TableRounds;
import io.ampwatch.collector.exports.tables.TableRow;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.contract.SampleBuilder;
import io.ampwatch.schemas.encoding.AvroSerde;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;

/** Random records fill every field of their schema, so a field that hand-written code forgets makes these fail. */
class SchemaFieldsTest {
    private static final List<String> FILES = List.of("a", "b");
    private static final FileLine PLACE = new FileLine("b", 7);

    @Test
    void aRowAboutSpaceComesBackFromDiskWithEveryField() throws IOException {
        for (AmpReading reading : random(AmpReading.class, AmpReading.getClassSchema())) {
            SpaceRow row = new SpaceRow(
                    new SpaceRow.Shared(
                            reading.getSampledAt(),
                            reading.getDatabase(),
                            reading.getKind(),
                            reading.getHolder(),
                            PLACE.file()),
                    PLACE.line(),
                    reading.getVproc(),
                    reading.getQuotaBytes(),
                    reading.getProfileQuotaBytes(),
                    reading.getSkewPercent(),
                    reading.getUsedBytes(),
                    requireNonNullElse(reading.getPeakBytes(), SampleBuilder.NO_PEAK));
            List<SpaceRow> back = new ArrayList<>();

            roundTrip(new PackedRows.Codec(FILES), new PackedRows(row)).forEach(back::add);

            assertThat(back).containsExactly(row);
            assertThat(row.reading(reading.getSystem(), reading.getAmps())).isEqualTo(reading);
        }
    }

    @Test
    void aRowAboutATableComesBackFromDiskWithEveryField() throws IOException {
        for (TableReading reading : random(TableReading.class, TableReading.getClassSchema())) {
            TableRow row = new TableRow(reading, "key", true, false, "#1", PLACE);

            assertThat(roundTrip(new TableRow.Codec(FILES), row)).isEqualTo(row);
        }
    }

    @Test
    void mergingATablesRowsKeepsEveryField() throws IOException {
        for (TableReading reading : random(TableReading.class, TableReading.getClassSchema())) {
            // Beside a size, a total is only checked.
            if (reading.getSize() != null) {
                reading.setTotalBytes(null);
            }
            // The contract allows no negative count.
            reading.setAccesses(reading.getAccesses() == null ? null : Math.abs(reading.getAccesses()));
            List<Object> events = new ArrayList<>();
            Iterator<TableRow> rows = List.of(new TableRow(reading, "key", false, false, "", PLACE))
                    .iterator();
            Events out = Events.of(events::add, table -> events.add(table.getEvent()));

            new TableRounds("prod", new ConflictCauses(ZoneOffset.UTC), rows, () -> {}, out)
                    .handOverBefore(Instant.MAX);

            assertThat(events).first().isEqualTo(reading).isNotSameAs(reading);
        }
    }

    private static <T> T roundTrip(DiskSort.Codec<T> codec, T row) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        codec.write(row, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return codec.read(DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null));
    }

    private static <T extends SpecificRecord> List<T> random(Class<T> type, Schema schema) throws IOException {
        AvroSerde<T> serde = AvroSerde.of(type);
        List<T> records = new ArrayList<>();
        for (Object record : new RandomData(schema, 100, 1)) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new GenericDatumWriter<>(schema).write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
            records.add(serde.decode(schema, bytes.toByteArray(), 0));
        }
        return records;
    }
}
