package io.ampwatch.transport.kafka;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** How to reach Kafka, and what AmpWatch's topics and groups are called there. */
public record Cluster(String bootstrapServers, String prefix, Map<String, String> properties) {
    public static final String DEFAULT_PREFIX = "ampwatch-";

    /** Kafka's default holds one sample of 1,000 AMPs, and much of its cost is per batch. */
    public static final int BATCH_BYTES = 256 << 10;

    public Cluster(String bootstrapServers) {
        this(bootstrapServers, DEFAULT_PREFIX, Map.of());
    }

    /** Without the properties, which hold secrets. */
    @Override
    public String toString() {
        return bootstrapServers;
    }

    public String name(Topic topic) {
        return prefix + topic.suffix();
    }

    public String group(String name) {
        return prefix + name;
    }

    /** What Kafka Streams calls the changelog topic of an application's store. */
    public String changelog(String application, String store) {
        return group(application) + "-" + store + "-changelog";
    }

    /**
     * A new map with the settings that every client starts from. A request or a connection that a broken link has
     * swallowed holds up its client until it times out, which by Kafka's defaults takes 30 seconds each. An admin
     * client whose handshake was swallowed waits until it starts over from the bootstrap servers, by default 5 minutes.
     */
    public Map<String, Object> clientProperties() {
        Map<String, Object> all = new HashMap<>(Map.of(
                CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false,
                CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, 10_000,
                CommonClientConfigs.SOCKET_CONNECTION_SETUP_TIMEOUT_MS_CONFIG, 5_000,
                CommonClientConfigs.SOCKET_CONNECTION_SETUP_TIMEOUT_MAX_MS_CONFIG, 10_000,
                CommonClientConfigs.METADATA_RECOVERY_REBOOTSTRAP_TRIGGER_MS_CONFIG, 15_000));
        all.putAll(properties);
        all.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
        return all;
    }

    /** For a client that is made while the service runs, perhaps during an outage that takes name look-ups with it. */
    public Map<String, Object> runtimeProperties() {
        Map<String, Object> client = clientProperties();
        client.putIfAbsent(CommonClientConfigs.BOOTSTRAP_RESOLVE_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
        return client;
    }

    /** For a producer of telemetry. */
    public Map<String, Object> telemetryProperties() {
        Map<String, Object> producer = clientProperties();
        producer.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        producer.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES);
        producer.putIfAbsent(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Topic.MAX_RECORD_BYTES / 2);
        return producer;
    }

    /** For a reader of whole topics, which never sees an aborted transaction. */
    public Map<String, Object> readerProperties() {
        Map<String, Object> reader = runtimeProperties();
        reader.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        reader.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        reader.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        reader.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return reader;
    }

    /**
     * For a reader that follows topics for as long as the service runs. Kafka answers it as soon as there are records, so a
     * longer wait only saves empty answers. But the reader's other requests queue behind that wait.
     */
    public Map<String, Object> followerProperties() {
        Map<String, Object> follower = readerProperties();
        follower.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 2000);
        return follower;
    }

    /** For one of several instances. Its id is the same after a restart, so the group does not wait for its former self. */
    public Map<String, Object> memberProperties(String groupName, String instanceId) {
        Map<String, Object> member = readerProperties();
        member.put(ConsumerConfig.GROUP_ID_CONFIG, group(groupName));
        member.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instanceId);
        member.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        member.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        // A request to join that gets no answer waits this long, and five minutes by default.
        member.putIfAbsent(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 20_000);
        return member;
    }
}
