package io.ampwatch.cli.cluster;

import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.streams.Applications;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates AmpWatch's topics on a cluster, and checks those that it finds there. */
public record TopicSetup(Cluster cluster, KafkaAdmin kafka) {
    /** A topic as AmpWatch would create it. */
    public static NewTopic definition(Cluster cluster, Topic topic, int replicationFactor) {
        Map<String, String> config = new TreeMap<>(topic.defaultConfig());
        config.putAll(topic.requiredConfig());
        config.putAll(Topic.durability(replicationFactor));
        config.put(TopicConfig.SEGMENT_BYTES_CONFIG, Topic.SEGMENT_BYTES);
        return new NewTopic(cluster.name(topic), topic.partitions(), (short) replicationFactor).configs(config);
    }

    /** Gives the number of partitions of the topics that existed, which a site may have chosen. */
    public Map<Topic, Integer> prepare(int replicationFactor, boolean dryRun) throws InterruptedException {
        Set<String> existing = kafka.topicNames();
        Map<Topic, Integer> partitions = new EnumMap<>(Topic.class);
        List<NewTopic> missing = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            if (existing.contains(cluster.name(topic))) {
                check(topic);
                partitions.put(topic, partitions(topic));
            } else {
                missing.add(definition(cluster, topic, replicationFactor));
            }
        }
        create(missing, dryRun);
        // Kafka Streams creates these itself, but would meet a refusal only after the service had started.
        create(
                Applications.changelogs(cluster).keySet().stream()
                        .filter(name -> !existing.contains(name))
                        .map(name -> new NewTopic(name, 1, (short) replicationFactor))
                        .toList(),
                true);
        return partitions;
    }

    private void create(List<NewTopic> topics, boolean dryRun) throws InterruptedException {
        Map<String, KafkaFuture<Void>> results = kafka.admin()
                .createTopics(topics, new CreateTopicsOptions().validateOnly(dryRun))
                .values();
        for (Map.Entry<String, KafkaFuture<Void>> creation : new TreeMap<>(results).entrySet()) {
            try {
                creation.getValue().get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof AuthorizationException
                        || e.getCause() instanceof PolicyViolationException) {
                    throw new BadUsage("the topic " + creation.getKey()
                            + " is missing or hidden, and may not be created (" + KafkaErrors.cause(e)
                            + "): give the output of 'ampwatch topics' to those who run Kafka");
                }
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw kafka.unusable(e);
                }
            }
        }
    }

    private void check(Topic topic) throws InterruptedException {
        String name = cluster.name(topic);
        if (topic.partitions() == 1 && partitions(topic) != 1) {
            throw new BadUsage("the topic " + name + " must have one partition, since its order matters");
        }
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
        Config config = Objects.requireNonNull(
                kafka.await(kafka.admin().describeConfigs(List.of(resource)).all())
                        .get(resource));
        topic.requiredConfig().forEach((key, value) -> {
            if (!value.equals(config.get(key).value())) {
                throw new BadUsage("the topic " + name + " must have " + key + "=" + value + ", but has "
                        + config.get(key).value());
            }
        });
    }

    private int partitions(Topic topic) throws InterruptedException {
        String name = cluster.name(topic);
        return Objects.requireNonNull(
                        kafka.await(kafka.admin().describeTopics(List.of(name)).allTopicNames())
                                .get(name))
                .partitions()
                .size();
    }
}
