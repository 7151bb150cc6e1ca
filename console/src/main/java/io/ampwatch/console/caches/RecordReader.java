package io.ampwatch.console.caches;

import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads single records that are too many for the heap, and of which the caches keep only the offset. */
public interface RecordReader {
    Duration TIMEOUT = Duration.ofSeconds(3);

    /** Empty if compaction has removed the record. */
    Optional<ConsumerRecord<String, byte[]>> at(Topic topic, int partition, long offset);

    static RecordReader of(Cluster cluster) {
        return (topic, partition, offset) -> {
            try (TopicReader reader = new TopicReader(cluster, topic)) {
                return reader.readAt(partition, offset, TIMEOUT);
            }
        };
    }
}
