package io.ampwatch.console.history;

import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.TailLost;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.threads.Stopwatch;
import io.ampwatch.transport.threads.Worker;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Keeps {@link LocalCopies} up to date, on a thread of its own. After any break in reading it checks that Kafka still holds
 * what was copied. No fault of the disk ends the service, since the history must never cost a page.
 */
final class ChangelogFollower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ChangelogFollower.class);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(3);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration KAFKA_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration LONGEST_LAG = Duration.ofSeconds(15);

    /** A copy that goes bad again this soon has a full or failing disk, and another rebuild at once would only add load. */
    private static final Duration RELAPSE = Duration.ofMinutes(1);

    /** Kafka's default of 50 MB a fetch would all be on the heap while a year is read. */
    private static final int FETCH_BYTES = 2 << 20;

    private final Cluster cluster;
    private final LocalCopies copies;
    private final Map<String, Stopwatch> sinceRebuild = new HashMap<>();
    private final Worker worker;
    private volatile @Nullable Stopwatch caughtUp;

    ChangelogFollower(Cluster cluster, LocalCopies copies, Consumer<Throwable> onFatal) {
        this.cluster = cluster;
        this.copies = copies;
        worker = new Worker("history-copier", this::run, onFatal);
    }

    /** Whether the copies have every record that is older than 15 seconds. */
    boolean isCurrent() {
        Stopwatch since = caughtUp;
        return since != null && !since.hasRun(LONGEST_LAG);
    }

    @Override
    public void close() throws InterruptedException {
        worker.interrupt();
        worker.join(KAFKA_TIMEOUT);
    }

    private void run(BooleanSupplier running) throws InterruptedException {
        try (copies) {
            while (running.getAsBoolean()) {
                try {
                    follow(running);
                } catch (TailLost e) {
                    discard(new BadCopy(e.topic(), "its topic has lost records that were copied"));
                } catch (RetriableException e) {
                    LOG.debug("Waiting to read {}: {}", copies.topics(), e.getMessage());
                    Thread.sleep(RETRY_PAUSE.toMillis());
                } catch (BadCopy e) {
                    discard(e);
                }
            }
        } catch (LinkageError e) {
            LOG.error("The console can show no history, since RocksDB cannot be loaded: {}", e.toString());
        }
    }

    private void follow(BooleanSupplier running) {
        Map<String, Object> properties = cluster.followerProperties();
        properties.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) KAFKA_TIMEOUT.toMillis());
        properties.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, FETCH_BYTES);
        try (TopicReader reader = new TopicReader(copies.topics(), properties)) {
            reader.startAt(copies.resume(Instant.now()));
            while (running.getAsBoolean()) {
                Stopwatch began = new Stopwatch();
                reader.readToEnd(copies::put);
                caughtUp = began;
                copies.caughtUp(Instant.now());
                while (!began.hasRun(CHECK_INTERVAL)) {
                    reader.poll(CHECK_INTERVAL, copies::put);
                }
            }
        }
    }

    private void discard(BadCopy bad) throws InterruptedException {
        LOG.atLevel(bad.getCause() == null ? Level.INFO : Level.WARN)
                .log("The console makes its copy of {} anew, because {}.", bad.topic, bad.getMessage());
        try {
            copies.discard(bad.topic);
        } catch (IOException e) {
            LOG.warn("The console cannot delete its copy of {}: {}", bad.topic, e.toString());
        }
        Stopwatch since = sinceRebuild.get(bad.topic);
        if (since != null && !since.hasRun(RELAPSE)) {
            Thread.sleep(RELAPSE.toMillis());
        }
        sinceRebuild.put(bad.topic, new Stopwatch());
    }
}
