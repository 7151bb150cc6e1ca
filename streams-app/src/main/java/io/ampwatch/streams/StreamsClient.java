package io.ampwatch.streams;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.streams.metrics.KafkaStreamsMeters;
import io.ampwatch.streams.metrics.StreamsWithFewMetrics;
import io.ampwatch.streams.stores.OpenTasks;
import io.ampwatch.streams.stores.StateFolder;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.stores.StoredState;
import io.ampwatch.streams.topology.TopologyBuilder;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.registry.RegistryOutage;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.ThreadMetadata;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of an application, with exactly-once guarantees, on a thread of its own, which it replaces if that dies. */
final class StreamsClient implements StoredState {
    private static final Logger LOG = LoggerFactory.getLogger(StreamsClient.class);

    /** A thread that dies again this soon meets a fault that another replacement will not mend. */
    private static final Duration RELAPSE = Duration.ofMinutes(1);

    private static final int MAX_RELAPSES = 3;
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

    private final Application application;
    private final Cluster cluster;
    private final StateFolder folder;
    private final StreamsWithFewMetrics streams;
    private final KafkaStreamsMeters streamsMeters;
    private final Consumer<Throwable> onFatal;
    private final OpenTasks tasks = new OpenTasks();
    private final Relapses deaths = new Relapses(RELAPSE);
    private volatile Optional<String> damage = Optional.empty();
    private volatile boolean paused;

    StreamsClient(
            Application application,
            StreamsSettings settings,
            StateFolder folder,
            MeterRegistry meters,
            Consumer<Throwable> onFatal) {
        this.application = application;
        this.folder = folder;
        this.onFatal = onFatal;
        cluster = settings.wire().cluster();
        streams = new StreamsWithFewMetrics(
                new TopologyBuilder(settings.wire(), settings.partitions(), meters, tasks).build(application.stages()),
                settings.config(application),
                new ApplicationClients(application, settings.wire(), meters));
        streams.setUncaughtExceptionHandler(this::threadDied);
        streams.setStateListener((now, before) -> {
            if (now == KafkaStreams.State.ERROR && damage.isEmpty()) {
                onFatal.accept(new IllegalStateException("Kafka Streams has stopped"));
            }
        });
        try {
            streams.start();
        } catch (RuntimeException e) {
            streams.close(RELAPSE);
            throw e;
        }
        streamsMeters = new KafkaStreamsMeters(application.name(), streams, meters);
    }

    /** Names a full disk as such. The result has no cause then, since a report quotes only the deepest one. */
    static Throwable explained(Throwable failure, StateFolder folder) {
        if (!folder.diskIsFull(failure)) {
            return failure;
        }
        IOException full = new IOException("the disk of " + folder + " is full");
        full.addSuppressed(failure);
        return full;
    }

    boolean isReady() {
        return !paused && streams.state() == KafkaStreams.State.RUNNING;
    }

    /** What is wrong with the local state, once that has stopped the application. */
    Optional<String> damage() {
        return damage;
    }

    /** False if it has not stopped in time. */
    boolean close(Duration timeout) {
        streamsMeters.close();
        return streams.close(timeout);
    }

    @Override
    public <V extends SpecificRecord> ReadOnlyKeyValueStore<String, V> open(StoreSpec<V> spec) {
        return streams.store(StoreQueryParameters.fromNameAndType(spec.name(), QueryableStoreTypes.keyValueStore()));
    }

    /** Kafka Streams reports a store that lives elsewhere as it does one that failed, so this goes by the assigned tasks. */
    @Override
    public boolean holds(StoreSpec<?> spec) {
        Set<ThreadMetadata> threads = streams.metadataForLocalThreads();
        if (!isReady() || threads.isEmpty() || !threads.stream().allMatch(this::isRunning)) {
            throw new InvalidStateStoreException("it is being moved or restored");
        }
        List<String> inputs = application.stages().stream()
                .filter(stage -> stage.stores().contains(spec))
                .map(stage -> cluster.name(stage.input()))
                .toList();
        return threads.stream()
                .flatMap(thread -> thread.activeTasks().stream())
                .flatMap(task -> task.topicPartitions().stream())
                .anyMatch(partition -> inputs.contains(partition.topic()));
    }

    @Override
    public <T> T keepOpen(Supplier<T> read) {
        return tasks.keepOpen(read);
    }

    private boolean isRunning(ThreadMetadata thread) {
        return thread.threadState().equals("RUNNING")
                && thread.activeTasks().stream().allMatch(task -> tasks.contains(task.taskId()));
    }

    private synchronized StreamThreadExceptionResponse threadDied(Throwable cause) {
        for (Throwable link = cause; link != null; link = link.getCause()) {
            if (link instanceof RegistryOutage outage) {
                return waitOut(outage);
            }
        }
        if (!folder.diskIsFull(cause)) {
            damage = damage.or(() -> folder.isGone() ? Optional.of("it was removed") : folder.damageBehind(cause));
            if (damage.isPresent()) {
                return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
            }
        }
        if (deaths.count() >= MAX_RELAPSES) {
            onFatal.accept(explained(cause, folder));
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        }
        LOG.warn(
                "A stream thread died and is being replaced: {}",
                explained(requireNonNullElse(cause.getCause(), cause), folder).toString());
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    /** Waits for the registry, and then replaces the thread. Its transaction is lost anyway, so the new one starts at the same record. */
    private StreamThreadExceptionResponse waitOut(RegistryOutage outage) {
        LOG.warn("Judging has paused, and loses nothing: {}.", outage.getMessage());
        paused = true;
        while (streams.state().isRunningOrRebalancing() && !outage.hasPassed()) {
            LockSupport.parkNanos(OUTAGE_PAUSE.toNanos());
        }
        paused = false;
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
}
