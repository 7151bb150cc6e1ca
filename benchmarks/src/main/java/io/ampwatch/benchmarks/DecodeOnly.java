package io.ampwatch.benchmarks;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.transport.kafka.Cluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A consumer that only decodes the records that the service has just judged. */
final class DecodeOnly implements AutoCloseable {
    private static final int HEADER_BYTES = Short.BYTES + Long.BYTES;

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<Long, DatumReader<Object>> byFingerprint = Stream.of(
                    SpaceEvent.getClassSchema(), AmpReading.getClassSchema(), Tick.getClassSchema())
            .collect(Collectors.toMap(
                    SchemaNormalization::parsingFingerprint64,
                    schema -> new SpecificDatumReader<>(schema, schema, SpecificData.getForSchema(schema))));

    DecodeOnly(Cluster cluster) {
        consumer = new KafkaConsumer<>(
                cluster.readerProperties(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Times Avro's reader and the product's, and gives the faster. */
    double seconds(RecordMetadata first, RecordMetadata last) {
        return Math.min(seconds(first, last, this::byAvro), seconds(first, last, Feeder.EVENTS::decode));
    }

    private double seconds(RecordMetadata first, RecordMetadata last, Consumer<byte[]> reader) {
        TopicPartition partition = new TopicPartition(first.topic(), first.partition());
        consumer.assign(List.of(partition));
        consumer.seek(partition, first.offset());
        // The first fetch waits for one that was still open at the topic's end.
        long start = 0;
        while (consumer.position(partition) <= last.offset()) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(Duration.ofSeconds(1));
            start = start == 0 && !records.isEmpty() ? System.nanoTime() : start;
            records.forEach(record -> reader.accept(record.value()));
        }
        return Results.millisSince(start) / 1000.0;
    }

    private void byAvro(byte[] value) {
        long fingerprint = ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN).getLong(Short.BYTES);
        try {
            requireNonNull(byFingerprint.get(fingerprint))
                    .read(
                            null,
                            DecoderFactory.get().binaryDecoder(value, HEADER_BYTES, value.length - HEADER_BYTES, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
