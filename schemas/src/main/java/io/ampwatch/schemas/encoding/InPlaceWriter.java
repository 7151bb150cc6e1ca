package io.ampwatch.schemas.encoding;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumWriter;

/** Avro's writer, without the copy that it makes of each field of bytes. Those hold a figure for each AMP. */
final class InPlaceWriter<T> extends SpecificDatumWriter<T> {
    InPlaceWriter(Schema schema, SpecificData model) {
        super(schema, model);
    }

    @Override
    protected void writeBytes(Object datum, Encoder out) throws IOException {
        ByteBuffer bytes = (ByteBuffer) datum;
        out.writeBytes(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }
}
