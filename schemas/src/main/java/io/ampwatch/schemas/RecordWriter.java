package io.ampwatch.schemas;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumWriter;
import org.jspecify.annotations.Nullable;

/** Writes the same bytes as Avro's writer with less work, since each sample leads to three records. Thread-safe. */
final class RecordWriter<T> extends SpecificDatumWriter<T> {
    private static final EncoderFactory ENCODERS = new EncoderFactory().configureBufferSize(512);
    private static final ThreadLocal<ByteArrayOutputStream> BYTES = ThreadLocal.withInitial(ByteArrayOutputStream::new);

    RecordWriter(Schema schema, SpecificData model) {
        super(schema, model);
    }

    byte[] encode(byte[] header, T record) {
        ByteArrayOutputStream bytes = BYTES.get();
        bytes.reset();
        bytes.writeBytes(header);
        try {
            BinaryEncoder encoder = ENCODERS.binaryEncoder(bytes, null);
            write(record, encoder);
            encoder.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Avro looks for each optional field's branch by name. */
    @Override
    protected int resolveUnion(Schema union, @Nullable Object value) {
        List<Schema> branches = union.getTypes();
        if (branches.size() == 2 && branches.get(0).getType() == Schema.Type.NULL) {
            return value == null ? 0 : 1;
        }
        return super.resolveUnion(union, value);
    }

    /** Avro copies a buffer through a channel. */
    @Override
    protected void writeBytes(Object value, Encoder out) throws IOException {
        ByteBuffer bytes = (ByteBuffer) value;
        out.writeBytes(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }
}
