package io.ampwatch.transport.kafka;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.registry.RegistryOutage;
import io.ampwatch.transport.threads.Stopwatch;
import io.ampwatch.transport.threads.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a {@link TopicReader} at the end of some topics, on a thread of its own, and knows whether it has caught up.
 *
 * <ul>
 *   <li>A topic's handler gets tombstones too, but no record without a key.
 *   <li>A record for which the handler throws a {@link BadRecord} is skipped, and noted in {@link #skipped}.
 *   <li>While Kafka or the registry is away, the tailer loses nothing, keeps trying, and ceases to be current.
 * </ul>
 */
public final class TopicTailer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TopicTailer.class);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(3);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration KAFKA_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration LONGEST_LAG = Duration.ofSeconds(15);

    private final Map<String, Consumer<ConsumerRecord<String, byte[]>>> handlers;
    private final SkippedRecords skipped = new SkippedRecords();
    private final TopicReader reader;
    private final Worker worker;
    private volatile @Nullable Stopwatch caughtUp;

    /** {@code topics} maps the full name of each topic to its handler. */
    public TopicTailer(
            Cluster cluster,
            Map<String, Consumer<ConsumerRecord<String, byte[]>>> topics,
            Consumer<Throwable> onFatal) {
        handlers = Map.copyOf(topics);
        Map<String, Object> properties = cluster.followerProperties();
        properties.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) KAFKA_TIMEOUT.toMillis());
        reader = new TopicReader(List.copyOf(handlers.keySet()), properties);
        worker = new Worker("topic-tailer", this::run, onFatal);
    }

    public boolean hasCaughtUpOnce() {
        return caughtUp != null;
    }

    /** Whether the handlers have had every record that is older than 15 seconds. */
    public boolean isCurrent() {
        Stopwatch since = caughtUp;
        return since != null && !since.hasRun(LONGEST_LAG);
    }

    public SkippedRecords skipped() {
        return skipped;
    }

    @Override
    public void close() throws InterruptedException {
        worker.stop();
        reader.wakeup();
        worker.join(KAFKA_TIMEOUT);
    }

    private void run(BooleanSupplier running) throws InterruptedException {
        try (reader) {
            while (running.getAsBoolean()) {
                try {
                    Stopwatch began = new Stopwatch();
                    reader.readToEnd(this::handle);
                    caughtUp = began;
                    while (!began.hasRun(CHECK_INTERVAL)) {
                        reader.poll(CHECK_INTERVAL, this::handle);
                    }
                } catch (RetriableException | RegistryOutage e) {
                    LOG.debug("Waiting to read {}: {}", handlers.keySet(), e.getMessage());
                    Thread.sleep(RETRY_PAUSE.toMillis());
                }
            }
        }
    }

    private void handle(ConsumerRecord<String, byte[]> record) {
        if (record.key() != null) {
            skipped.around(requireNonNull(handlers.get(record.topic()))).accept(record);
        }
    }
}
