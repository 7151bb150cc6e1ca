package io.ampwatch.cli.service;

import io.ampwatch.cli.cluster.KafkaAdmin;
import io.ampwatch.cli.cluster.TelemetrySender;
import io.ampwatch.collector.Events;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** Sends telemetry and requests to the running service, and waits for the receipts of its two applications. */
public final class Requests implements AutoCloseable {
    /** A service that is down or far behind answers later, when nobody listens any more. */
    public static final Duration RECEIPT_TIMEOUT = Duration.ofSeconds(30);

    private static final AvroSerde<Receipt> RECEIPTS = AvroSerde.of(Receipt.class);

    private final String forSpaces = UUID.randomUUID().toString();
    private final String forTables = UUID.randomUUID().toString();
    private final Set<String> awaited = new HashSet<>();
    private final String system;
    private final TopicReader receipts;
    private final TelemetrySender sender;

    /** What the applications answered. One that was not asked has a receipt for nothing. */
    public record Answers(Receipt spaces, Receipt tables) {}

    public Requests(WireFormat wire, String system) throws InterruptedException {
        this.system = system;
        KafkaAdmin.requireService(wire.cluster());
        wire.prepare();
        receipts = new TopicReader(wire.cluster(), Topic.SINK_ORDERS);
        receipts.skipToEnd();
        sender = new TelemetrySender(wire);
    }

    /** For events that have no answer. */
    public Events events() {
        return sender;
    }

    /** The function makes the request from its id. */
    public void askSpaces(Function<String, Object> request) {
        awaited.add(forSpaces);
        sender.space(new SpaceEvent(system, request.apply(forSpaces)));
    }

    public void askTables(Function<String, Object> request) {
        awaited.add(forTables);
        sender.table(new TableEvent(system, request.apply(forTables)));
    }

    /** Throws unless Kafka has all that was sent. Empty if an answer did not come in time. */
    public Optional<Answers> await() {
        sender.flush();
        Map<String, Receipt> answers = new HashMap<>();
        Instant deadline = Instant.now().plus(RECEIPT_TIMEOUT);
        while (!answers.keySet().containsAll(awaited)) {
            if (Instant.now().isAfter(deadline)) {
                return Optional.empty();
            }
            receipts.poll(Duration.ofSeconds(1), record -> {
                if (record.key() != null && record.key().startsWith(Topic.RECEIPT_KEY_PREFIX)) {
                    Receipt receipt = RECEIPTS.decode(record.value());
                    answers.put(receipt.getRequest(), receipt);
                }
            });
        }
        Receipt nothing = Receipt.newBuilder().setRequest("").build();
        return Optional.of(
                new Answers(answers.getOrDefault(forSpaces, nothing), answers.getOrDefault(forTables, nothing)));
    }

    @Override
    public void close() {
        sender.close();
        receipts.close();
    }
}
