package io.ampwatch.streams;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.streams.metrics.Gauges;
import io.ampwatch.streams.metrics.KafkaStreamsMeters;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.stores.StoredState;
import io.ampwatch.streams.topology.TopologyBuilder;
import io.ampwatch.transport.registry.RegistryOutage;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one application with exactly-once guarantees, on a thread of its own, which it replaces if that dies. */
final class StreamsApp implements AutoCloseable, StoredState {
    private static final Logger LOG = LoggerFactory.getLogger(StreamsApp.class);

    /** A thread that dies again this soon meets a fault that another replacement will not mend. */
    private static final Duration RELAPSE = Duration.ofMinutes(1);

    private static final int MAX_RELAPSES = 3;
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(2);

    private final Application application;
    private final KafkaStreams streams;
    private final KafkaStreamsMeters streamsMeters;
    private final Consumer<Throwable> onFatal;
    private Instant lastDeath = Instant.MIN;
    private int relapses;
    private volatile boolean paused;

    StreamsApp(Application application, StreamsSettings settings, MeterRegistry meters, Consumer<Throwable> onFatal) {
        this.application = application;
        this.onFatal = onFatal;
        streams = new KafkaStreams(
                new TopologyBuilder(settings.wire(), settings.partitions(), meters).build(application.stages()),
                settings.config(application.name()));
        streams.setUncaughtExceptionHandler(this::threadDied);
        streams.setStateListener((now, before) -> {
            if (now == KafkaStreams.State.ERROR) {
                onFatal.accept(new IllegalStateException("Kafka Streams has stopped"));
            }
        });
        streams.start();
        streamsMeters = new KafkaStreamsMeters(application.name(), streams, meters);
    }

    void collect(Gauges gauges) {
        application.metrics().accept(this, gauges);
    }

    boolean isReady() {
        return !paused && streams.state() == KafkaStreams.State.RUNNING;
    }

    @Override
    public void close() {
        streamsMeters.close();
        streams.close(Duration.ofSeconds(10));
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

    @Override
    public <V extends SpecificRecord> ReadOnlyKeyValueStore<String, V> open(StoreSpec<V> spec) {
        return streams.store(StoreQueryParameters.fromNameAndType(spec.name(), QueryableStoreTypes.keyValueStore()));
    }
}
