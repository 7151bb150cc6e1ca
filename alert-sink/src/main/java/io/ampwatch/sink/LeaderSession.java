package io.ampwatch.sink;

import static io.ampwatch.sink.SinkCommands.only;
import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.sink.digest.DigestSchedule;
import io.ampwatch.sink.heartbeat.Heartbeat;
import io.ampwatch.sink.ledger.KafkaLedger;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.reconcile.DeliveryMeters;
import io.ampwatch.sink.reconcile.ReceiverWorker;
import io.ampwatch.sink.reconcile.Reconciler;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.sink.wordings.Wordings;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.threads.Worker;
import io.micrometer.core.instrument.MeterRegistry;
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

/** All that runs while this instance leads: a worker for each receiver, the digest's timer and the heartbeat. */
final class LeaderSession {
    private static final Duration TICK = Duration.ofMillis(500);

    /** What outlasts a session. The receivers are keyed by name. */
    record Context(
            WireFormat wire,
            SinkSettings settings,
            Map<String, Receiver> receivers,
            KafkaLedger ledger,
            Wordings wordings,
            MeterRegistry meters,
            Consumer<Throwable> onFatal) {}

    /** What Kafka held when the session began. */
    record Snapshot(List<Alert> alerts, List<SpecificRecord> ledger, List<SpecificRecord> commands) {}

    private interface Tick {
        void run(Instant now) throws InterruptedException;
    }

    private final Context context;
    private final ActiveSilences silences;
    private final Map<Routing, ReceiverWorker> workers = new HashMap<>();
    private final Map<String, DeliveryMeters> meters = new HashMap<>();
    private final List<Worker> timers = new ArrayList<>();
    private final Optional<Heartbeat> heartbeat;

    LeaderSession(Context context, Snapshot snapshot) {
        this.context = context;
        SinkSettings settings = context.settings();
        silences = new ActiveSilences(settings.maintenance());
        only(Silence.class, snapshot.commands()).forEach(silences::put);
        settings.receivers().forEach(receiver -> startWorker(receiver, snapshot));
        DigestSchedule digests = new DigestSchedule(
                context.wire(), settings.digest(), silences, only(DigestDone.class, snapshot.ledger()));
        startTimer(
                "digest",
                now -> workers.forEach((routing, worker) -> digests.due(routing, worker.hasUnsentDigest(), now)
                        .ifPresent(digest -> worker.submit(reconciler -> reconciler.digest(digest)))));
        heartbeat = Optional.ofNullable(settings.heartbeat())
                .map(beat -> new Heartbeat(context.wire(), beat, meters, silences, context.meters()));
        heartbeat.ifPresent(beat -> {
            snapshot.alerts().forEach(beat::hear);
            startTimer("heartbeat", beat::step);
        });
    }

    void apply(SpecificRecord command) {
        if (command instanceof Silence silence) {
            silences.put(silence);
        } else if (command instanceof Resend resend) {
            workers.values().forEach(worker -> worker.submit(reconciler -> reconciler.resend(resend)));
        } else if (command instanceof Probe echo) {
            heartbeat.ifPresent(beat -> beat.hear(echo));
        }
    }

    void update(List<Alert> alerts) {
        if (!alerts.isEmpty()) {
            workers.values().forEach(worker -> worker.submit(reconciler -> alerts.forEach(reconciler::update)));
            heartbeat.ifPresent(beat -> alerts.forEach(beat::hear));
        }
    }

    void stop() throws InterruptedException {
        timers.forEach(Worker::interrupt);
        ReceiverWorker.stopAll(workers.values());
        heartbeat.ifPresent(Heartbeat::close);
        meters.values().forEach(DeliveryMeters::close);
    }

    private void startWorker(ReceiverSettings settings, Snapshot snapshot) {
        String name = settings.name();
        Routing routing = new Routing(
                settings, context.settings().routes(), context.settings().mayPage());
        DeliveryMeters own = new DeliveryMeters(name, context.meters());
        Reconciler.Shared shared = new Reconciler.Shared(
                context.ledger(),
                silences,
                context.wordings(),
                context.settings().links(),
                InstantSource.system());
        Reconciler reconciler =
                new Reconciler(settings, requireNonNull(context.receivers().get(name)), routing, shared, own);
        reconciler.restore(only(Delivery.class, snapshot.ledger()), snapshot.alerts());
        only(Resend.class, snapshot.commands()).forEach(reconciler::resend);
        meters.put(name, own);
        workers.put(routing, new ReceiverWorker(name, reconciler, context.onFatal()));
    }

    private void startTimer(String name, Tick tick) {
        Worker.Task task = running -> {
            while (running.getAsBoolean()) {
                tick.run(Instant.now());
                Thread.sleep(TICK.toMillis());
            }
        };
        timers.add(new Worker(name, task, context.onFatal()));
    }
}
