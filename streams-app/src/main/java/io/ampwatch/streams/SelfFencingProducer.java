package io.ampwatch.streams;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A producer that counts itself fenced when it cannot learn how its transaction ended. Streams then drops its tasks and
 * this producer. The next producer settles the transaction, and the stores go on from what was really committed.
 *
 * <p>Left to handle such a time-out itself, Kafka Streams 4.4 keeps the producer and wipes the stores. It may then commit
 * the output without the offsets of its input, or mark an empty store as up to date.
 */
class SelfFencingProducer extends KafkaProducer<byte[], byte[]> {
    SelfFencingProducer(Map<String, Object> config) {
        super(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public void sendOffsetsToTransaction(Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
        try {
            super.sendOffsetsToTransaction(offsets, group);
        } catch (TimeoutException e) {
            throw fenced(e);
        }
    }

    @Override
    public void commitTransaction() {
        try {
            super.commitTransaction();
        } catch (TimeoutException e) {
            throw fenced(e);
        }
    }

    /** After any other exception, a task that Streams wipes would keep the offsets that it had reached. */
    @Override
    public void abortTransaction() {
        try {
            super.abortTransaction();
        } catch (KafkaException | IllegalStateException e) {
            throw fenced(e);
        }
    }

    private static ProducerFencedException fenced(RuntimeException cause) {
        return new ProducerFencedException("the end of its transaction is unknown: " + cause.getMessage());
    }
}
