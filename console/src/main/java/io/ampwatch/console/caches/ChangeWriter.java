package io.ampwatch.console.caches;

import io.ampwatch.transport.threads.Worker;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the pending {@link Changes} to Kafka in the order in which they were asked for, however long Kafka is away. */
public final class ChangeWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeWriter.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    /** A call returns once the record is safe in Kafka. After a {@code RetriableException} it may or may not be. */
    public interface Store {
        void put(String key, SpecificRecord value) throws InterruptedException;
    }

    private final Caches caches;
    private final Store store;
    private final Worker worker;

    public ChangeWriter(Caches caches, Store store, Consumer<Throwable> onFatal) {
        this.caches = caches;
        this.store = store;
        worker = new Worker("console-changes", this::run, onFatal);
    }

    @Override
    public void close() throws InterruptedException {
        worker.interrupt();
        worker.join();
        caches.changes.recent(Instant.now()).stream()
                .filter(Changes.Change::isPending)
                .forEach(change -> LOG.warn("Kafka has not confirmed {}: the next start tries again.", change.key()));
    }

    private void run(BooleanSupplier running) throws InterruptedException {
        while (running.getAsBoolean()) {
            Changes.Change change = caches.changes.next();
            try {
                store.put(change.key(), change.value());
                // Pages show it before it has come back from Kafka.
                caches.putOrder(change.key(), change.value());
                caches.changes.settle(change, null);
            } catch (RetriableException | InterruptException e) {
                Thread.sleep(RETRY_PAUSE.toMillis());
            } catch (KafkaException e) {
                // The message of a client that could not be set up may quote its settings.
                String problem = e instanceof ApiException
                        ? e.getMessage()
                        : e.getClass().getSimpleName();
                caches.changes.settle(change, "Kafka refused it: " + problem);
            }
        }
    }
}
