package io.ampwatch.streams;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.registry.RegistryOutage;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one topology exactly once, on a thread of its own. */
final class StreamsApp implements AutoCloseable, StoredState {
    private static final Logger LOG = LoggerFactory.getLogger(StreamsApp.class);

    /** A thread that dies again this soon meets a fault that another replacement will not mend. */
    private static final Duration RELAPSE = Duration.ofMinutes(1);

    private static final int MAX_RELAPSES = 3;
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

    private final KafkaStreams streams;
    private final Consumer<Throwable> onFatal;
    private Instant lastDeath = Instant.MIN;
    private int relapses;
    private volatile boolean paused;

    StreamsApp(String name, Topology topology, Applications.Settings settings, Consumer<Throwable> onFatal) {
        this.onFatal = onFatal;
        streams = new KafkaStreams(topology, config(name, settings));
        streams.setUncaughtExceptionHandler(this::threadDied);
        streams.setStateListener((now, before) -> {
            if (now == KafkaStreams.State.ERROR) {
                onFatal.accept(new IllegalStateException("Kafka Streams has stopped"));
            }
        });
        streams.start();
    }

    /** Input records that this instance has yet to judge. */
    double lag() {
        return streams.metrics().entrySet().stream()
                .filter(metric -> metric.getKey().name().equals("records-lag")
                        && !metric.getKey().tags().getOrDefault("topic", "").endsWith("changelog"))
                .mapToDouble(metric -> (Double) metric.getValue().metricValue())
                .filter(Double::isFinite)
                .sum();
    }

    boolean isReady() {
        return !paused && streams.state() == KafkaStreams.State.RUNNING;
    }

    @Override
    public void close() {
        streams.close(Duration.ofSeconds(10));
    }

    private static StreamsConfig config(String name, Applications.Settings settings) {
        Map<String, Object> config = settings.wire().cluster().clientProperties();
        config.put(
                StreamsConfig.APPLICATION_ID_CONFIG, settings.wire().cluster().group(name));
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        config.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
        config.put(StreamsConfig.DEFAULT_INTERACTIVE_QUERY_ISOLATION_LEVEL_CONFIG, "READ_COMMITTED");
        config.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, settings.replicationFactor());
        Topic.durability(settings.replicationFactor())
                .forEach((key, value) -> config.put(StreamsConfig.topicPrefix(key), value));
        config.put(StreamsConfig.STATE_DIR_CONFIG, settings.stateDir().toString());
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, BoundedRocksDb.class);
        config.put(StreamsConfig.topicPrefix(TopicConfig.SEGMENT_BYTES_CONFIG), Topic.SEGMENT_BYTES);
        config.put(StreamsConfig.producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), Topic.MAX_RECORD_BYTES);
        config.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, Cluster.BATCH_BYTES);
        // A commit stops the thread for some milliseconds, and each alert waits for the next.
        config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 200);
        config.putIfAbsent(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        // Each task has one input, so there is no other to wait for.
        config.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        config.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG), settings.instanceId());
        config.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        return new StreamsConfig(config);
    }

    private synchronized StreamThreadExceptionResponse threadDied(Throwable cause) {
        for (Throwable link = cause; link != null; link = link.getCause()) {
            if (link instanceof RegistryOutage outage) {
                return waitOut(outage);
            }
        }
        Instant now = Instant.now();
        relapses = now.isBefore(lastDeath.plus(RELAPSE)) ? relapses + 1 : 0;
        lastDeath = now;
        if (relapses >= MAX_RELAPSES) {
            onFatal.accept(cause);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        }
        LOG.warn(
                "A stream thread died and is being replaced: {}",
                requireNonNullElse(cause.getCause(), cause).toString());
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    /** The thread's transaction is lost anyway. Its successor starts at the same record, once that can be read. */
    private StreamThreadExceptionResponse waitOut(RegistryOutage outage) {
        LOG.warn("Judging has paused, and loses nothing: {}.", outage.getMessage());
        paused = true;
        while (streams.state().isRunningOrRebalancing() && !outage.hasPassed()) {
            LockSupport.parkNanos(OUTAGE_PAUSE.toNanos());
        }
        paused = false;
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    @Override
    public <V extends SpecificRecord> ReadOnlyKeyValueStore<String, V> open(StoreSpec<V> spec) {
        return streams.store(StoreQueryParameters.fromNameAndType(spec.name(), QueryableStoreTypes.keyValueStore()));
    }
}
