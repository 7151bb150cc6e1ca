package io.ampwatch.cli.service;

import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Creates AmpWatch's topics on a cluster, and checks those that it finds there. */
public final class Topics implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration PROBE = Duration.ofSeconds(2);

    private final Cluster cluster;
    private final Admin admin;

    public Topics(Cluster cluster) {
        this.cluster = cluster;
        Map<String, Object> config = cluster.clientProperties();
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
        try {
            admin = Admin.create(config);
        } catch (KafkaException e) {
            throw unusable(e);
        }
    }

    /** Gives the number of partitions of the topics that existed, which a site may have chosen. */
    public Map<Topic, Integer> prepare() throws InterruptedException {
        Set<String> existing = names();
        List<NewTopic> missing = Arrays.stream(Topic.values())
                .filter(topic -> !existing.contains(cluster.name(topic)))
                .map(this::definition)
                .toList();
        for (KafkaFuture<Void> creation : admin.createTopics(missing).values().values()) {
            try {
                creation.get();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw unusable(e);
                }
            }
        }
        Map<Topic, Integer> partitions = new EnumMap<>(Topic.class);
        for (Topic topic : Topic.values()) {
            if (existing.contains(cluster.name(topic))) {
                check(topic);
                partitions.put(topic, partitions(topic));
            }
        }
        return partitions;
    }

    public Set<String> names() throws InterruptedException {
        return await(admin.listTopics().names());
    }

    String clusterId() throws InterruptedException {
        return await(admin.describeCluster().clusterId());
    }

    boolean reachable() {
        return admin.describeCluster(new DescribeClusterOptions().timeoutMs((int) PROBE.toMillis()))
                .clusterId()
                .toCompletionStage()
                .handle((id, failure) -> failure == null)
                .toCompletableFuture()
                .join();
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private NewTopic definition(Topic topic) {
        Map<String, String> config = new HashMap<>(topic.defaultConfig());
        config.putAll(topic.requiredConfig());
        config.put(TopicConfig.SEGMENT_BYTES_CONFIG, Topic.SEGMENT_BYTES);
        return new NewTopic(cluster.name(topic), Optional.of(topic.partitions()), Optional.empty()).configs(config);
    }

    private void check(Topic topic) throws InterruptedException {
        String name = cluster.name(topic);
        if (topic.partitions() == 1 && partitions(topic) != 1) {
            throw new Refusal("the topic " + name + " must have one partition, since its order matters");
        }
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
        Config config = Objects.requireNonNull(
                await(admin.describeConfigs(List.of(resource)).all()).get(resource));
        topic.requiredConfig().forEach((key, value) -> {
            if (!value.equals(config.get(key).value())) {
                throw new Refusal("the topic " + name + " must have " + key + "=" + value + ", but has "
                        + config.get(key).value());
            }
        });
    }

    private int partitions(Topic topic) throws InterruptedException {
        String name = cluster.name(topic);
        return Objects.requireNonNull(await(admin.describeTopics(List.of(name)).allTopicNames())
                        .get(name))
                .partitions()
                .size();
    }

    private <T> T await(KafkaFuture<T> answer) throws InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw unusable(e);
        }
    }

    private Refusal unusable(Exception e) {
        Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
        return new Refusal("Kafka at " + cluster.bootstrapServers()
                + (cause instanceof TimeoutException ? " does not answer" : " cannot be used: " + cause.getMessage()));
    }
}
