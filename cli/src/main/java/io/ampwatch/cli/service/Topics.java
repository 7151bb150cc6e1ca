package io.ampwatch.cli.service;

import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.streams.Applications;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;

/** Creates AmpWatch's topics on a cluster, and checks those that it finds there. */
public final class Topics implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration PROBE = Duration.ofSeconds(2);

    private final Cluster cluster;
    private final Admin admin;

    public Topics(Cluster cluster) {
        this(cluster, TIMEOUT);
    }

    /** One request gets only a part of the time, so that a broker that hangs leaves some for the others. */
    Topics(Cluster cluster, Duration patience) {
        this.cluster = cluster;
        Map<String, Object> config = cluster.clientProperties();
        config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) patience.toMillis() / 4);
        config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) patience.toMillis());
        try {
            admin = Admin.create(config);
        } catch (KafkaException e) {
            throw unusable(e);
        }
    }

    /** For a command that talks to the running service. */
    public static Cluster requireService(Cluster cluster) throws InterruptedException {
        try (Topics topics = new Topics(cluster)) {
            if (!topics.names().contains(cluster.name(Topic.SPACE_TELEMETRY))) {
                throw new BadUsage("the topic " + cluster.name(Topic.SPACE_TELEMETRY) + " does not exist");
            }
            return cluster;
        } catch (Refusal e) {
            throw new BadUsage(e.getMessage() + ". Is 'ampwatch run' up, with the same --config? Nothing was sent.");
        }
    }

    /** A topic as AmpWatch would create it. */
    public static NewTopic definition(Cluster cluster, Topic topic, int replicationFactor) {
        Map<String, String> config = new TreeMap<>(topic.defaultConfig());
        config.putAll(topic.requiredConfig());
        config.putAll(Topic.durability(replicationFactor));
        config.put(TopicConfig.SEGMENT_BYTES_CONFIG, Topic.SEGMENT_BYTES);
        return new NewTopic(cluster.name(topic), topic.partitions(), (short) replicationFactor).configs(config);
    }

    /** The deepest cause, in words that hold no secret: the parser of JAAS settings quotes parts of them. */
    public static String cause(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof ApiException)) {
            cause = cause.getCause();
        }
        boolean jaas = Arrays.stream(cause.getStackTrace())
                .anyMatch(frame -> frame.getClassName().contains("JaasConfig"));
        if (jaas) {
            return "sasl.jaas.config is not valid: check its quotes and its closing semicolon";
        }
        return cause instanceof NoSuchFileException
                ? "there is no file " + cause.getMessage()
                : String.valueOf(cause.getMessage());
    }

    /** As configured, or else a copy on each broker, up to three. */
    public int replicationFactor(@Nullable Integer configured) throws InterruptedException {
        return configured == null
                ? Math.min(3, await(admin.describeCluster().nodes()).size())
                : configured;
    }

    /** Gives the number of partitions of the topics that existed, which a site may have chosen. */
    public Map<Topic, Integer> prepare(int replicationFactor, boolean dryRun) throws InterruptedException {
        Set<String> existing = names();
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

    public Set<String> names() throws InterruptedException {
        return await(admin.listTopics().names());
    }

    String clusterId() throws InterruptedException {
        return await(admin.describeCluster().clusterId());
    }

    /** Refuses a user who may not even see AmpWatch's groups and transactions. That none exists yet is no fault. */
    void tryGroups() throws InterruptedException {
        String name = cluster.group("doctor");
        for (KafkaFuture<?> answer : List.of(
                admin.describeConsumerGroups(List.of(name)).all(),
                admin.describeTransactions(List.of(name)).all())) {
            try {
                answer.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof AuthorizationException) {
                    throw unusable(e);
                }
            }
        }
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

    private void create(List<NewTopic> topics, boolean dryRun) throws InterruptedException {
        Map<String, KafkaFuture<Void>> results = admin.createTopics(
                        topics, new CreateTopicsOptions().validateOnly(dryRun))
                .values();
        for (Map.Entry<String, KafkaFuture<Void>> creation : new TreeMap<>(results).entrySet()) {
            try {
                creation.getValue().get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof AuthorizationException
                        || e.getCause() instanceof PolicyViolationException) {
                    throw new BadUsage(
                            "the topic " + creation.getKey() + " is missing or hidden, and may not be created ("
                                    + cause(e) + "): give the output of 'ampwatch topics' to those who run Kafka");
                }
                if (!(e.getCause() instanceof TopicExistsException)) {
                    throw unusable(e);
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
                await(admin.describeConfigs(List.of(resource)).all()).get(resource));
        topic.requiredConfig().forEach((key, value) -> {
            if (!value.equals(config.get(key).value())) {
                throw new BadUsage("the topic " + name + " must have " + key + "=" + value + ", but has "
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
        return new BadUsage("Kafka at " + cluster.bootstrapServers()
                + (e.getCause() instanceof TimeoutException ? " does not answer" : " cannot be used: " + cause(e)));
    }
}
