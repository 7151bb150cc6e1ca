package io.ampwatch.sink;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.sink.routing.ActiveSilences;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;

/** All that runs while this instance is the one that delivers. It starts from Kafka alone. */
final class Term implements AutoCloseable {
    private static final Duration STEP = Duration.ofMillis(500);

    private interface Step {
        void take(Instant now) throws InterruptedException;
    }

    private final ActiveSilences mutes;
    private final Map<String, Courier> couriers = new HashMap<>();
    private final Map<String, DeliveryMeters> receivers = new HashMap<>();
    private final List<Thread> timers = new ArrayList<>();
    private final Optional<Heartbeat> heartbeat;
    private final Consumer<Throwable> onFatal;
    private volatile boolean ended;

    /** What Kafka held when the term began. */
    record Start(List<SpecificRecord> ledger, List<SpecificRecord> orders, List<Alert> alerts) {}

    Term(AlertSink.Parts parts, Start start) {
        SinkSettings settings = parts.settings();
        onFatal = parts.onFatal();
        mutes = new ActiveSilences(settings.maintenance());
        SinkCommands.only(Silence.class, start.orders()).forEach(mutes::put);
        Reconciler.Shared shared = new Reconciler.Shared(parts.ledger(), mutes, InstantSource.system());
        parts.receivers().forEach((receiver, opened) -> {
            DeliveryMeters meters = new DeliveryMeters(receiver.name(), parts.meters());
            Reconciler reconciler = new Reconciler(
                    receiver,
                    opened,
                    settings.routing(receiver),
                    shared,
                    meters,
                    SinkCommands.only(Delivery.class, start.ledger()));
            reconciler.begin(start.alerts());
            SinkCommands.only(Resend.class, start.orders()).forEach(reconciler::resend);
            receivers.put(receiver.name(), meters);
            couriers.put(receiver.name(), new Courier(receiver.name(), reconciler, onFatal));
        });
        Digests digests =
                new Digests(parts.wire(), settings, mutes, SinkCommands.only(DigestDone.class, start.ledger()));
        repeat(
                "digest",
                now -> digests.handOver(
                        now,
                        (receiver, digest) ->
                                requireNonNull(couriers.get(receiver.name())).tell(own -> own.digest(digest))));
        heartbeat = Optional.ofNullable(settings.heartbeat())
                .map(beat -> new Heartbeat(parts.wire(), beat, receivers, mutes, parts.meters()));
        heartbeat.ifPresent(beat -> {
            start.alerts().forEach(beat::hear);
            repeat("heartbeat", beat::step);
        });
    }

    void obey(SpecificRecord order) {
        if (order instanceof Silence silence) {
            mutes.put(silence);
        } else if (order instanceof Resend resend) {
            couriers.values().forEach(courier -> courier.tell(reconciler -> reconciler.resend(resend)));
        } else if (order instanceof Probe echo) {
            heartbeat.ifPresent(beat -> beat.hear(echo));
        }
    }

    void take(List<Alert> alerts) {
        if (!alerts.isEmpty()) {
            couriers.values().forEach(courier -> courier.tell(reconciler -> alerts.forEach(reconciler::update)));
            heartbeat.ifPresent(beat -> alerts.forEach(beat::hear));
        }
    }

    @Override
    public void close() throws InterruptedException {
        ended = true;
        timers.forEach(Thread::interrupt);
        Courier.stop(couriers.values());
        heartbeat.ifPresent(Heartbeat::close);
        receivers.values().forEach(DeliveryMeters::close);
    }

    private void repeat(String name, Step step) {
        Thread timer = new Thread(
                () -> {
                    try {
                        while (!ended) {
                            step.take(Instant.now());
                            Thread.sleep(STEP.toMillis());
                        }
                    } catch (InterruptedException | RuntimeException | Error e) {
                        if (!ended) {
                            onFatal.accept(e);
                        }
                    }
                },
                name);
        timers.add(timer);
        timer.start();
    }
}
