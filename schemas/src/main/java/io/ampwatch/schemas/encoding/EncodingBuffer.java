package io.ampwatch.schemas.encoding;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Where one thread encodes its records. Growing a new buffer for each would cost as much as the encoding. */
final class EncodingBuffer {
    /** A larger record takes its buffer with it. */
    private static final int KEPT_BYTES = 256 << 10;

    private ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private @Nullable BinaryEncoder encoder;

    <T> byte[] encode(byte[] header, DatumWriter<T> writer, T record) {
        encoder = EncoderFactory.get().binaryEncoder(bytes, encoder);
        bytes.reset();
        bytes.writeBytes(header);
        try {
            writer.write(record, encoder);
            encoder.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] encoded = bytes.toByteArray();
        if (encoded.length > KEPT_BYTES) {
            bytes = new ByteArrayOutputStream();
        }
        return encoded;
    }
}
