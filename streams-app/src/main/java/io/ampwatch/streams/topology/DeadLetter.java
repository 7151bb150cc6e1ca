package io.ampwatch.streams.topology;

import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.kafka.Topic;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** A bad record as it came, with headers that say why and from where. */
final class DeadLetter {
    /** Twice what the input topics accept. Only a compressed batch can smuggle in a larger record. */
    private static final int MAX_KEPT_BYTES = Topic.MAX_RECORD_BYTES / 2;

    private static final int HEADER_FRAMING_BYTES = 10;

    private DeadLetter() {}

    static Record<byte[], byte[]> of(Record<byte[], byte[]> bad, RecordMetadata origin, BadRecord reason) {
        long size = size(bad);
        Record<byte[], byte[]> letter = bad.withHeaders(bad.headers());
        if (size > MAX_KEPT_BYTES) {
            byte[] start = bad.value() == null
                    ? null
                    : Arrays.copyOf(bad.value(), Math.min(bad.value().length, MAX_KEPT_BYTES));
            letter = new Record<>(null, start, bad.timestamp(), new RecordHeaders());
            add(letter.headers(), "cut-from-bytes", size);
        }
        add(letter.headers(), "reason", String.valueOf(reason.getMessage()));
        add(letter.headers(), "topic", origin.topic());
        add(letter.headers(), "partition", origin.partition());
        add(letter.headers(), "offset", origin.offset());
        return letter;
    }

    private static long size(Record<byte[], byte[]> record) {
        long size = length(record.key()) + length(record.value());
        for (Header header : record.headers()) {
            size += HEADER_FRAMING_BYTES
                    + header.key().getBytes(StandardCharsets.UTF_8).length
                    + length(header.value());
        }
        return size;
    }

    private static long length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    private static void add(Headers headers, String name, Object value) {
        headers.add("ampwatch-" + name, value.toString().getBytes(StandardCharsets.UTF_8));
    }
}
