package io.ampwatch.streams;

import io.ampwatch.rules.history.HistoryRetention;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.streams.stores.BoundedRocksDb;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/**
 * What the applications need to know.
 *
 * @param partitions of each topic, which a site may have chosen
 * @param instanceId the same after a restart, so that a group does not wait for its former self
 * @param stateDir a cache of the changelog topics, which may be wiped
 * @param maxTables how many of each system's tables get metrics of their own
 */
public record StreamsSettings(
        WireFormat wire,
        Map<Topic, Integer> partitions,
        int replicationFactor,
        String instanceId,
        Path stateDir,
        Policy policy,
        int maxTables,
        HistoryRetention retention) {
    StreamsConfig config(Application application) {
        Map<String, Object> config = wire.cluster().clientProperties();
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, wire.cluster().group(application.name()));
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.put(StreamsConfig.DEFAULT_INTERACTIVE_QUERY_ISOLATION_LEVEL_CONFIG, "READ_COMMITTED");
        // The changelogs are created before Streams starts. This is for one that is deleted while it runs.
        config.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, replicationFactor);
        config.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.toString());
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, BoundedRocksDb.class);
        config.put(StreamsConfig.producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), Topic.MAX_RECORD_BYTES);
        config.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, Cluster.BATCH_BYTES);
        config.put(
                StreamsConfig.COMMIT_INTERVAL_MS_CONFIG,
                application.commitInterval().toMillis());
        config.putIfAbsent(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        // Each task has one input, so there is no other to wait for.
        config.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        config.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG), instanceId);
        config.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        // A request to join the group that is lost on the way is waited for this long, and 5 seconds more.
        putDefault(config, StreamsConfig.MAIN_CONSUMER_PREFIX, ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 20_000);
        // A member learns of a rebalance from the answer to a heartbeat.
        putDefault(config, StreamsConfig.MAIN_CONSUMER_PREFIX, ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1000);
        // A write or commit that hangs gives up before the group gives up on the thread.
        putDefault(config, StreamsConfig.PRODUCER_PREFIX, ProducerConfig.MAX_BLOCK_MS_CONFIG, 15_000);
        return new StreamsConfig(config);
    }

    /** A key with a client's prefix would win over the plain key in {@code kafka.properties}, so it takes that value. */
    private static void putDefault(Map<String, Object> config, String prefix, String key, int value) {
        config.putIfAbsent(prefix + key, config.getOrDefault(key, value));
    }
}
