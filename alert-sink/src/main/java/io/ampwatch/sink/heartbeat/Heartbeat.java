package io.ampwatch.sink.heartbeat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.sink.reconcile.DeliveryMeters;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.transport.http.Http;
import io.ampwatch.transport.http.Tls;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls a URL while the whole pipeline works. Each interval it sends a probe to every partition of the space application,
 * which echoes it. The call is made if all echoes are back, no space feed has stopped (unless that alert is silenced),
 * and no receiver keeps failing.
 */
public final class Heartbeat implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);
    private static final AvroSerde<SpaceEvent> EVENTS = AvroSerde.of(SpaceEvent.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final WireFormat wire;
    private final HeartbeatSettings settings;
    private final Map<String, DeliveryMeters> receivers;
    private final KafkaProducer<byte[], byte[]> producer;
    private final HttpClient client = Http.client(Tls.context(null, null, null));
    private final Map<Integer, Instant> echoes = new ConcurrentHashMap<>();
    private final Map<String, Alert> stoppedFeeds = new ConcurrentHashMap<>();
    private final ActiveSilences silences;
    private final Counter calls;
    private Instant probedAt = Instant.EPOCH;
    private int partitions;
    private boolean awaitingCall;
    private String trouble = "";

    public Heartbeat(
            WireFormat wire,
            HeartbeatSettings settings,
            Map<String, DeliveryMeters> receivers,
            ActiveSilences silences,
            MeterRegistry meters) {
        this.silences = silences;
        this.wire = wire;
        this.settings = settings;
        this.receivers = receivers;
        producer = new KafkaProducer<>(
                wire.cluster().clientProperties(), new ByteArraySerializer(), new ByteArraySerializer());
        calls = Counter.builder("ampwatch.heartbeats")
                .description("Calls that the heartbeat's URL accepted.")
                .register(meters);
    }

    public void hear(Probe echo) {
        echoes.put(echo.getPartition(), echo.getSentAt());
    }

    public void hear(Alert alert) {
        boolean stopped =
                alert.getState() == AlertState.FIRING && alert.getReasons().contains("space-feed");
        stoppedFeeds.compute(alert.getId(), (id, earlier) -> stopped ? alert : null);
    }

    /** Sends a probe when one is due, and calls once it is back. */
    public void step(Instant now) throws InterruptedException {
        Optional<String> fault = fault(now);
        if (awaitingCall && fault.isEmpty()) {
            awaitingCall = false;
            report(call());
        }
        if (!now.isBefore(probedAt.plusSeconds(settings.intervalSeconds()))) {
            if (awaitingCall) {
                report(fault.orElse(""));
            }
            probe(now.truncatedTo(ChronoUnit.MILLIS));
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    private Optional<String> fault(Instant now) {
        if (!IntStream.range(0, partitions).allMatch(partition -> probedAt.equals(echoes.get(partition)))) {
            return Optional.of("the space application is down or behind");
        }
        return Stream.concat(
                        stoppedFeeds.values().stream()
                                .filter(silences.at(now).negate())
                                .map(alert -> "the space feed of " + alert.getSystem() + " is silent"),
                        receivers.entrySet().stream()
                                .filter(receiver -> receiver.getValue()
                                        .hasFailedSince(now.minusSeconds(2L * settings.intervalSeconds())))
                                .map(receiver -> "the receiver " + receiver.getKey() + " keeps failing"))
                .findFirst();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A probe that is lost does not come back.
    private void probe(Instant now) {
        String topic = wire.cluster().name(Topic.SPACE_TELEMETRY);
        probedAt = now;
        awaitingCall = false;
        try {
            partitions = producer.partitionsFor(topic).size();
            for (int partition = 0; partition < partitions; partition++) {
                byte[] probe =
                        wire.encode(Topic.SPACE_TELEMETRY, EVENTS, new SpaceEvent("probe", new Probe(now, partition)));
                producer.send(new ProducerRecord<>(topic, partition, null, probe));
            }
            awaitingCall = true;
        } catch (RetriableException | RegistryOutage e) {
            report("no probe can be sent");
        }
    }

    /** Returns what went wrong, or an empty text if the call was accepted. */
    private String call() throws InterruptedException {
        try {
            int status = Http.send(
                            client,
                            Http.request(URI.create(settings.url().value())).build(),
                            HttpResponse.BodyHandlers.discarding(),
                            TIMEOUT)
                    .statusCode();
            if (status / 100 != 2) {
                return "its URL answers HTTP " + status;
            }
            calls.increment();
            return "";
        } catch (Http.NoAnswer e) {
            return "its URL cannot be reached (" + e.getMessage() + ")";
        }
    }

    private void report(String latest) {
        if (!latest.equals(trouble)) {
            LOG.info("The heartbeat {}.", latest.isEmpty() ? "goes on" : "has stopped: " + latest);
        }
        trouble = latest;
    }
}
