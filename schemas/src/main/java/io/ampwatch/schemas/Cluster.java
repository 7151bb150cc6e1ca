package io.ampwatch.schemas;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** How to reach Kafka, and what AmpWatch's topics and groups are called there. */
public record Cluster(String bootstrapServers) {
    private static final String PREFIX = "ampwatch-";

    public String name(Topic topic) {
        return PREFIX + topic.suffix();
    }

    public String group(String name) {
        return PREFIX + name;
    }

    /** A new map with the settings that every client starts from. */
    public Map<String, Object> clientProperties() {
        return new HashMap<>(Map.of(
                CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG,
                bootstrapServers,
                CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG,
                false));
    }

    /** For a reader of whole topics, which never sees an aborted transaction. */
    public Map<String, Object> readerProperties() {
        Map<String, Object> properties = clientProperties();
        properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return properties;
    }
}
