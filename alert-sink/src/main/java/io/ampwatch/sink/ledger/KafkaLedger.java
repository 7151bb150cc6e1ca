package io.ampwatch.sink.ledger;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.sink.history.HistoryOutbox;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.SkippedRecords;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.threads.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ledger as a compacted topic, for one leader. A thread of its own writes what has gathered in one transaction, and
 * tries again until Kafka takes it.
 *
 * <p>All leaders use one transactional id, so opening the ledger shuts out every earlier leader's producer. One that was
 * shut out could open another and so shut out its successor, but it looks at its lease before it writes with that.
 */
public final class KafkaLedger implements Ledger, HistoryOutbox.Backup, AutoCloseable {
    public static final AvroSerde<SpecificRecord> ENTRIES =
            new AvroSerde<>(List.of(Delivery.class, DigestDone.class, Episode.class));

    private static final Logger LOG = LoggerFactory.getLogger(KafkaLedger.class);

    /**
     * A page that is not on record is better than none. The wait outlasts a lease, so that a leader that is cut off sends
     * nothing of which its successor would not know.
     */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(12);

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

    private final Cluster cluster;
    private final BooleanSupplier leased;
    private final Backlog backlog = new Backlog();
    private final Worker writer;
    private @Nullable Producer<String, byte[]> producer;
    private boolean stalled;

    /** Throws a {@code RetriableException} if Kafka does not answer. What earlier leaders wrote is final afterwards. */
    public KafkaLedger(Cluster cluster, BooleanSupplier leased, Consumer<Throwable> onFatal) {
        this.cluster = cluster;
        this.leased = leased;
        producer = openProducer();
        writer = new Worker("ledger", this::writeBacklog, onFatal);
    }

    /** The entries of all receivers. */
    public static List<SpecificRecord> read(Cluster cluster) {
        return read(cluster, new SkippedRecords());
    }

    public static List<SpecificRecord> read(Cluster cluster, SkippedRecords skipped) {
        try (TopicReader reader = new TopicReader(cluster, Topic.DELIVERIES)) {
            return reader.readLatest(new WireFormat(cluster, null), ENTRIES, skipped);
        }
    }

    @Override
    public void write(List<Delivery> entries) {
        await(entries.stream().map(entry -> record(key(entry), entry)).toList());
    }

    @Override
    public void erase(List<Delivery> entries) {
        await(entries.stream().map(entry -> record(key(entry), null)).toList());
    }

    @Override
    public void write(DigestDone done) {
        await(List.of(record(key(done), done)));
    }

    @Override
    public void keep(Episode update) {
        backlog.add(List.of(record(key(update), update)));
    }

    @Override
    public void drop(Episode update) {
        backlog.add(List.of(record(key(update), null)));
    }

    public void eraseDigests(List<DigestDone> entries) {
        await(entries.stream().map(done -> record(key(done), null)).toList());
    }

    /** Writes a tombstone that changes nothing. The result completes once Kafka has it, and all that came before. */
    public CompletableFuture<?> probe() {
        return backlog.add(List.of(record("probe", null))).written();
    }

    @Override
    public void close() throws InterruptedException {
        writer.interrupt();
        writer.join();
    }

    private static String key(Episode update) {
        return "outcome/" + update.getId() + '/' + update.getStartedAt().toEpochMilli();
    }

    private static String key(DigestDone done) {
        return "digest/" + done.getReceiver();
    }

    private static String key(Delivery entry) {
        return entry.getAlert().getId() + '/' + entry.getReceiver();
    }

    private ProducerRecord<String, byte[]> record(String key, @Nullable SpecificRecord value) {
        return new ProducerRecord<>(cluster.name(Topic.DELIVERIES), key, value == null ? null : ENTRIES.encode(value));
    }

    private void await(List<ProducerRecord<String, byte[]>> records) {
        if (!records.isEmpty()) {
            backlog.add(records).await(LONGEST_WAIT);
        }
    }

    private void writeBacklog(BooleanSupplier running) throws InterruptedException {
        try {
            while (running.getAsBoolean()) {
                Backlog.Batch batch = backlog.oldest();
                if (tryToCommit(batch)) {
                    backlog.remove(batch);
                } else {
                    Thread.sleep(RETRY_PAUSE.toMillis());
                }
            }
        } finally {
            closeProducer();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if a send has.
    private boolean tryToCommit(Backlog.Batch batch) {
        try {
            if (producer == null && leased.getAsBoolean()) {
                producer = openProducer();
            }
            if (producer == null || !leased.getAsBoolean()) {
                return false;
            }
            producer.beginTransaction();
            batch.records().forEach(producer::send);
            producer.commitTransaction();
            stalled = false;
            return true;
        } catch (KafkaException e) {
            if (!stalled && !(e instanceof InterruptException)) {
                LOG.warn(
                        "The ledger of deliveries cannot be written: {}",
                        requireNonNullElse(e.getCause(), e).getMessage());
            }
            stalled = true;
            closeProducer();
            return false;
        }
    }

    private Producer<String, byte[]> openProducer() {
        Map<String, Object> config = cluster.runtimeProperties();
        config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, cluster.group("sink"));
        config.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) TIMEOUT.toMillis());
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT.toMillis());
        config.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        // A transaction that follows another at once is told to retry, and a page waits for it.
        config.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        Producer<String, byte[]> opened =
                new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
        try {
            opened.initTransactions();
            return opened;
        } catch (KafkaException e) {
            opened.close(Duration.ZERO);
            throw e;
        }
    }

    private void closeProducer() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }
}
