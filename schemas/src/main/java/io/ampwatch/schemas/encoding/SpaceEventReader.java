package io.ampwatch.schemas.encoding;

import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Longs;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;

/**
 * Reads a SpaceEvent as Avro's own reader does, but without boxing each AMP's figures, which would cost more
 * than all the rules. A test compares the two.
 */
final class SpaceEventReader implements DatumReader<SpaceEvent> {
    private static final List<SpaceKind> KINDS = List.of(SpaceKind.values());

    private static final Schema EVENT =
            SpaceEvent.getClassSchema().getField("event").schema();

    private final List<DatumReader<Object>> events;
    private final DatumReader<Object> vprocs =
            avros(SpaceSample.getClassSchema().getField("vprocs").schema());
    private final DatumReader<Object> holder =
            avros(SpaceSample.getClassSchema().getField("holder").schema());

    SpaceEventReader(Schema writer) {
        events = writer.getField("event").schema().getTypes().stream()
                .<DatumReader<Object>>map(
                        branch -> new SpecificDatumReader<>(branch, EVENT, SpecificData.getForClass(SpaceEvent.class)))
                .toList();
    }

    /** True for a SpaceEvent of any release whose samples are laid out as today's. */
    static boolean canRead(Schema writer) {
        List<Schema.Field> fields = writer.getFields();
        return fields.stream().map(Schema.Field::name).toList().equals(List.of("system", "event"))
                && fields.get(0).schema().getType() == Schema.Type.STRING
                && fields.get(1).schema().isUnion()
                && fields.get(1).schema().getTypes().stream()
                        .limit(1)
                        .anyMatch(first -> SchemaNormalization.toParsingForm(first)
                                .equals(SchemaNormalization.toParsingForm(SpaceSample.getClassSchema())));
    }

    @Override
    public SpaceEvent read(SpaceEvent unused, Decoder in) throws IOException {
        String system = in.readString();
        int branch = in.readIndex();
        return new SpaceEvent(
                system, branch == 0 ? sample(in) : events.get(branch).read(null, in));
    }

    @Override
    public void setSchema(Schema schema) {
        throw new UnsupportedOperationException();
    }

    @SuppressWarnings("unchecked")
    private SpaceSample sample(Decoder in) throws IOException {
        return new SpaceSample(
                in.readString(),
                KINDS.get(in.readEnum()),
                Instant.ofEpochMilli(in.readLong()),
                in.readInt(),
                in.readLong(),
                in.readLong(),
                in.readInt(),
                longs(in),
                Objects.checkIndex(in.readIndex(), 2) == 0 ? null : longs(in),
                (List<Integer>) vprocs.read(null, in),
                (Holder) holder.read(null, in));
    }

    /** A block's count is not trusted further than the values that have come. */
    private static Longs longs(Decoder in) throws IOException {
        long[] values = {};
        int size = 0;
        for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
            for (long end = size + block; size < end; size++) {
                if (size == values.length) {
                    values = Arrays.copyOf(values, size + Math.max(size, (int) Math.min(block, Contract.MAX_AMPS)));
                }
                values[size] = in.readLong();
            }
        }
        return new Longs(size == values.length ? values : Arrays.copyOf(values, size));
    }

    private static DatumReader<Object> avros(Schema schema) {
        return new SpecificDatumReader<>(schema, schema, SpecificData.getForClass(SpaceEvent.class));
    }
}
