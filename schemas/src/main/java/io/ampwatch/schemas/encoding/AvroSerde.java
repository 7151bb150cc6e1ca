package io.ampwatch.schemas.encoding;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.schemas.text.Quoted;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaIncompatibilityType;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Avro's single-object encoding: two marker bytes, the schema's fingerprint, then the record. Thread-safe. */
public final class AvroSerde<T extends SpecificRecord> {
    private static final short MARKER = 0x01C3;
    private static final int HEADER_BYTES = Short.BYTES + Long.BYTES;

    private static final ThreadLocal<EncodingBuffer> BUFFERS = ThreadLocal.withInitial(EncodingBuffer::new);
    private static final Set<SchemaIncompatibilityType> TOLERATED =
            Set.of(SchemaIncompatibilityType.MISSING_UNION_BRANCH, SchemaIncompatibilityType.MISSING_ENUM_SYMBOLS);

    static {
        TrustedRecords.register();
    }

    /** For whoever writes to the input topics. */
    public static final AvroSerde<SpecificRecord> INPUTS =
            new AvroSerde<>(List.of(SpaceEvent.class, TableEvent.class, AmpReading.class, Tick.class));

    private record Format<T>(Class<?> type, long fingerprint, DatumReader<T> reader, DatumWriter<T> writer) {
        static <T> Format<T> of(Class<?> type) {
            SpecificData model = SpecificData.getForClass(type);
            Schema schema = model.getSchema(type);
            return new Format<>(
                    type,
                    SchemaNormalization.parsingFingerprint64(schema),
                    reader(type, schema),
                    new InPlaceWriter<>(schema, model));
        }

        @SuppressWarnings("unchecked")
        static <T> DatumReader<T> reader(Class<?> type, Schema writer) {
            SpecificData model = SpecificData.getForClass(type);
            return type == SpaceEvent.class && SpaceEventReader.canRead(writer)
                    ? (DatumReader<T>) new SpaceEventReader(writer)
                    : new SpecificDatumReader<>(writer, model.getSchema(type), model);
        }
    }

    private final List<Format<T>> formats;
    private final LongFunction<@Nullable Schema> released;
    private final Map<Schema, Format<T>> byWriter = Collections.synchronizedMap(new IdentityHashMap<>());

    /** A serde for a topic that holds records of several types. */
    public AvroSerde(List<Class<? extends T>> types) {
        this(types, fingerprint -> Released.BY_FINGERPRINT.get(fingerprint));
    }

    AvroSerde(List<Class<? extends T>> types, LongFunction<@Nullable Schema> released) {
        this.released = released;
        formats = types.stream().map(Format::<T>of).toList();
    }

    public static <T extends SpecificRecord> AvroSerde<T> of(Class<T> type) {
        return new AvroSerde<>(List.of(type));
    }

    public byte[] encode(T record) {
        return encode(
                ByteBuffer.allocate(HEADER_BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putShort(MARKER)
                        .putLong(formatOf(record).fingerprint())
                        .array(),
                record);
    }

    /** The record behind another header. */
    public byte[] encode(byte[] header, T record) {
        return BUFFERS.get().encode(header, formatOf(record).writer(), record);
    }

    /** Throws a {@link BadRecord}, and nothing else, for bytes that are not exactly one record. */
    public T decode(byte @Nullable [] bytes) {
        if (bytes == null || bytes.length == 0) {
            throw new BadRecord(bytes == null ? "the value is null" : "the value is empty");
        }
        return read(formatOf(bytes), decoder(bytes, HEADER_BYTES));
    }

    /**
     * The same for a record, from some offset on, that was written with another version of one of the schemas, or with
     * a union that has one as a branch. A union is how several types share one subject of a registry.
     */
    public T decode(Schema writer, byte[] bytes, int offset) {
        BinaryDecoder body = decoder(bytes, offset);
        Schema written = writer.isUnion() ? branch(writer, body) : writer;
        return read(byWriter.computeIfAbsent(written, this::resolve), body);
    }

    private static Schema branch(Schema union, BinaryDecoder body) {
        try {
            return union.getTypes().get(body.readIndex());
        } catch (IOException | IndexOutOfBoundsException e) {
            throw new BadRecord("the value names no branch of its schema's union");
        }
    }

    private static BinaryDecoder decoder(byte[] bytes, int offset) {
        return DecoderFactory.get().binaryDecoder(bytes, offset, bytes.length - offset, null);
    }

    private Format<T> resolve(Schema writer) {
        Format<T> own = formats.stream()
                .filter(candidate -> candidate.type().getSimpleName().equals(writer.getName()))
                .findFirst()
                .orElseThrow(() -> new BadRecord("the schema is named " + Quoted.of(writer.getName()) + "; expected "
                        + formats.get(0).type().getSimpleName()));
        if (own.fingerprint() == SchemaNormalization.parsingFingerprint64(writer)) {
            return own;
        }
        Class<?> type = own.type();
        Schema reader = SpecificData.getForClass(type).getSchema(type);
        // A union's branch or a symbol that is unknown here harms only the records that use it.
        SchemaCompatibility.checkReaderWriterCompatibility(reader, writer).getResult().getIncompatibilities().stream()
                .filter(found -> !TOLERATED.contains(found.getType()))
                .findFirst()
                .ifPresent(found -> {
                    throw new BadRecord("the writer's " + type.getSimpleName() + " cannot be read as this one: "
                            + Names.label(found.getType()).replace('_', ' ') + " " + Quoted.of(found.getMessage()));
                });
        return new Format<>(type, 0, Format.reader(type, writer), own.writer());
    }

    private Format<T> formatOf(T record) {
        for (Format<T> format : formats) {
            if (format.type().isInstance(record)) {
                return format;
            }
        }
        throw new IllegalArgumentException(record.getClass().getName());
    }

    private T read(Format<T> format, BinaryDecoder body) {
        try {
            T record = format.reader().read(null, body);
            if (body.isEnd()) {
                return record;
            }
        } catch (IOException | RuntimeException e) {
            throw new BadRecord("the " + format.type().getSimpleName() + " is cut off or corrupt");
        }
        throw new BadRecord("more bytes follow the " + format.type().getSimpleName());
    }

    private Format<T> formatOf(byte[] bytes) {
        ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (bytes.length < HEADER_BYTES || header.getShort() != MARKER) {
            throw new BadRecord("the value is not in Avro's single-object encoding (C3 01, fingerprint, record)");
        }
        long fingerprint = header.getLong();
        for (Format<T> format : formats) {
            if (format.fingerprint() == fingerprint) {
                return format;
            }
        }
        Schema earlier = released.apply(fingerprint);
        if (earlier != null) {
            return byWriter.computeIfAbsent(earlier, this::resolve);
        }
        throw new BadRecord(String.format(
                "the schema with fingerprint %016x is unknown here; expected %s (%016x)",
                fingerprint,
                formats.get(0).type().getSimpleName(),
                formats.get(0).fingerprint()));
    }
}
