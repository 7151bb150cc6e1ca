package io.ampwatch.streams;

import io.ampwatch.rules.Policy;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the {@link SpaceTopology} exactly once, and publishes its metrics. */
public final class SpaceApp implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SpaceApp.class);

    /** A thread that dies again this soon meets a fault that another replacement will not mend. */
    private static final Duration RELAPSE = Duration.ofMinutes(1);

    private static final int MAX_RELAPSES = 3;

    /**
     * What the application needs to know.
     *
     * @param instanceId the same after a restart, so that the group does not wait for its former self
     * @param stateDir a cache of the changelog topics, which may be wiped
     */
    public record Settings(Cluster cluster, int telemetryPartitions, String instanceId, Path stateDir, Policy policy) {}

    private final KafkaStreams streams;
    private final Consumer<Throwable> onFatal;
    private Instant lastDeath = Instant.MIN;
    private int relapses;

    public SpaceApp(Settings settings, PrometheusMeterRegistry meters, Consumer<Throwable> onFatal) {
        this.onFatal = onFatal;
        streams = new KafkaStreams(
                SpaceTopology.build(settings.cluster(), settings.telemetryPartitions(), settings.policy(), meters),
                config(settings));
        streams.setUncaughtExceptionHandler(this::threadDied);
        streams.setStateListener((now, before) -> {
            if (now == KafkaStreams.State.ERROR) {
                onFatal.accept(new IllegalStateException("Kafka Streams has stopped"));
            }
        });
        meters.getPrometheusRegistry()
                .register(new StateMetrics(() -> all(StoreSpec.SPACES), () -> all(StoreSpec.SYSTEMS)));
        streams.start();
    }

    public boolean isReady() {
        return streams.state() == KafkaStreams.State.RUNNING;
    }

    @Override
    public void close() {
        streams.close(Duration.ofSeconds(10));
    }

    private static StreamsConfig config(Settings settings) {
        Map<String, Object> config = settings.cluster().clientProperties();
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, settings.cluster().group("space"));
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.put(StreamsConfig.DEFAULT_INTERACTIVE_QUERY_ISOLATION_LEVEL_CONFIG, "READ_COMMITTED");
        config.put(StreamsConfig.STATE_DIR_CONFIG, settings.stateDir().toString());
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, BoundedRocksDb.class);
        config.put(StreamsConfig.topicPrefix(TopicConfig.SEGMENT_BYTES_CONFIG), Topic.SEGMENT_BYTES);
        config.put(StreamsConfig.producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), Topic.MAX_RECORD_BYTES);
        config.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG), settings.instanceId());
        config.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG), 10_000);
        return new StreamsConfig(config);
    }

    private synchronized StreamThreadExceptionResponse threadDied(Throwable cause) {
        Instant now = Instant.now();
        relapses = now.isBefore(lastDeath.plus(RELAPSE)) ? relapses + 1 : 0;
        lastDeath = now;
        if (relapses >= MAX_RELAPSES) {
            onFatal.accept(cause);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        }
        LOG.warn("A stream thread died and is being replaced: {}", cause.toString());
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    /** Empty during a rebalance, or on an instance that was given no partition of the store. */
    private <V extends SpecificRecord> List<V> all(StoreSpec<V> spec) {
        List<V> values = new ArrayList<>();
        try (KeyValueIterator<String, V> entries = streams.store(StoreQueryParameters.fromNameAndType(
                        spec.name(), QueryableStoreTypes.<String, V>keyValueStore()))
                .all()) {
            entries.forEachRemaining(entry -> values.add(entry.value));
            return values;
        } catch (InvalidStateStoreException | IllegalStateException e) {
            return List.of();
        }
    }
}
