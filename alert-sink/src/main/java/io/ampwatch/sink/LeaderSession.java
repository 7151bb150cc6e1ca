package io.ampwatch.sink;

import static io.ampwatch.sink.SinkCommands.only;
import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.sink.digest.DigestSchedule;
import io.ampwatch.sink.heartbeat.Faults;
import io.ampwatch.sink.heartbeat.Heartbeat;
import io.ampwatch.sink.heartbeat.KafkaProbes;
import io.ampwatch.sink.heartbeat.Prober;
import io.ampwatch.sink.history.HistoryOutbox;
import io.ampwatch.sink.history.HistoryWriter;
import io.ampwatch.sink.history.Outcomes;
import io.ampwatch.sink.ledger.KafkaLedger;
import io.ampwatch.sink.receivers.NotAccepted;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.reconcile.Clocks;
import io.ampwatch.sink.reconcile.DeliveryMeters;
import io.ampwatch.sink.reconcile.Handover;
import io.ampwatch.sink.reconcile.ReceiverWorker;
import io.ampwatch.sink.reconcile.Reconciler;
import io.ampwatch.sink.routing.AcknowledgementWatch;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.HoldWatch;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.sink.wordings.Wordings;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.threads.Worker;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;

/** All that runs while this instance leads: a worker for each receiver, the digest's timer, the heartbeat, and the reports to the history. */
final class LeaderSession {
    private static final Duration TICK = Duration.ofMillis(200);
    private static final Duration DIGEST_TICK = Duration.ofSeconds(2);

    /** What outlasts a session. The receivers are keyed by name. */
    record Context(
            WireFormat wire,
            SinkSettings settings,
            Map<String, Receiver> receivers,
            Wordings wordings,
            MeterRegistry meters,
            Consumer<Throwable> onFatal) {}

    /** What Kafka held when the session began. */
    record Snapshot(AlertRecords alerts, List<SpecificRecord> ledger, List<SpecificRecord> commands) {
        /** Those of the episodes that still fire. */
        List<AcknowledgedAlert> acknowledgements() {
            return only(AcknowledgedAlert.class, commands).stream()
                    .filter(given -> alerts.get(given.getAlert().getId())
                            .filter(alert -> Acknowledgements.isOfEpisode(given, alert))
                            .isPresent())
                    .toList();
        }
    }

    private interface Tick {
        void run() throws InterruptedException;
    }

    private final Context context;
    private final KafkaLedger ledger;
    private final BooleanSupplier leased;
    private final Clocks clocks = Clocks.system();
    private final ActiveSilences silences;
    private final Map<Routing, ReceiverWorker> workers = new HashMap<>();
    private final Map<String, DeliveryMeters> meters = new TreeMap<>();
    private final List<Worker> timers = new ArrayList<>();
    private final KafkaProbes probes;
    private final Prober prober;
    private final Faults faults;
    private final HistoryOutbox history;
    private final HoldWatch holds;
    private final AcknowledgementWatch acknowledgements;

    LeaderSession(Context context, KafkaLedger ledger, BooleanSupplier leased, Snapshot snapshot)
            throws InterruptedException {
        this.context = context;
        this.ledger = ledger;
        this.leased = leased;
        SinkSettings settings = context.settings();
        silences = new ActiveSilences(settings.maintenance());
        only(Silence.class, snapshot.commands()).forEach(silences::put);
        List<Routing> routings = settings.receivers().stream()
                .map(receiver -> new Routing(receiver, settings.routes(), settings.mayPage()))
                .toList();
        List<Delivery> entries = Handover.run(routings, only(Delivery.class, snapshot.ledger()), ledger);
        ledger.eraseDigests(only(DigestDone.class, snapshot.ledger()).stream()
                .filter(done -> !context.receivers().containsKey(done.getReceiver()))
                .toList());
        history = new HistoryOutbox(ledger, only(Episode.class, snapshot.ledger()));
        holds = new HoldWatch(silences, history::add);
        acknowledgements =
                new AcknowledgementWatch(new SinkCommands(context.wire().cluster())::put, history::add);
        startHistory(snapshot);
        routings.forEach(routing -> startWorker(routing, entries, snapshot));
        DigestSchedule digests = new DigestSchedule(
                context.wire(), settings.digest(), silences, only(DigestDone.class, snapshot.ledger()));
        startTimer(
                "digest",
                DIGEST_TICK,
                () -> workers.forEach((routing, worker) -> digests.due(routing, worker.hasUnsentDigest(), Instant.now())
                        .ifPresent(digest -> worker.submit(reconciler -> reconciler.digest(digest)))));
        probes = new KafkaProbes(context.wire());
        prober = new Prober(probes, legs());
        faults = new Faults(meters, silences, clocks.steady());
        hear(snapshot.alerts());
        Heartbeat heartbeat = new Heartbeat(settings.heartbeat(), prober, faults::first, context.meters());
        startTimer("heartbeat", TICK, () -> heartbeat.step(clocks.steady().instant()));
    }

    /** Any thread may ask. */
    List<String> faults() {
        return Stream.concat(prober.fault().stream(), faults.ofDelivery().stream())
                .toList();
    }

    void apply(SpecificRecord command) {
        if (command instanceof Silence silence) {
            silences.put(silence);
        } else if (command instanceof AcknowledgedAlert given) {
            acknowledgements.hear(given, Instant.now());
            workers.values().forEach(worker -> worker.submit(reconciler -> reconciler.acknowledge(given)));
        } else if (command instanceof Resend resend) {
            workers.values().forEach(worker -> worker.submit(reconciler -> reconciler.resend(resend)));
        }
    }

    void update(AlertRecords changed) {
        List<Alert> alerts = changed.alerts();
        if (!alerts.isEmpty()) {
            workers.values().forEach(worker -> worker.submit(reconciler -> alerts.forEach(reconciler::update)));
        }
        hear(changed);
    }

    void stop() throws InterruptedException {
        timers.forEach(Worker::interrupt);
        ReceiverWorker.stopAll(workers.values());
        probes.close();
        meters.values().forEach(DeliveryMeters::close);
    }

    private void startWorker(Routing routing, List<Delivery> entries, Snapshot snapshot) {
        String name = routing.receiverName();
        DeliveryMeters own = new DeliveryMeters(name, context.meters());
        Reconciler.Shared shared = new Reconciler.Shared(
                ledger, silences, context.wordings(), context.settings().links(), clocks, history::addDurably);
        Reconciler reconciler =
                new Reconciler(whileLeased(requireNonNull(context.receivers().get(name))), routing, shared, own);
        reconciler.restore(entries, snapshot.alerts().alerts());
        only(Resend.class, snapshot.commands()).forEach(reconciler::resend);
        snapshot.acknowledgements().forEach(reconciler::acknowledge);
        meters.put(name, own);
        workers.put(routing, new ReceiverWorker(name, reconciler, context.onFatal()));
    }

    /** What fires and who knows of it is reported at each start, since it may be from before the history was kept. */
    private void startHistory(Snapshot snapshot) {
        snapshot.alerts().alerts().stream()
                .filter(alert -> alert.getState() == AlertState.FIRING && EpisodeUpdates.hasEpisode(alert))
                .forEach(alert -> history.add(EpisodeUpdates.of(alert)));
        only(Delivery.class, snapshot.ledger())
                .forEach(entry -> Outcomes.of(entry).ifPresent(history::add));
        timers.add(new Worker(
                "sink-history", new HistoryWriter(context.wire().cluster(), history)::run, context.onFatal()));
        startTimer("holds", TICK, () -> holds.step(Instant.now()));
        snapshot.acknowledgements().forEach(given -> acknowledgements.hear(given, Instant.now()));
        startTimer("acknowledgements", TICK, acknowledgements::storeEnds);
    }

    /** After a pause, another instance may have sent what follows this message. */
    private Receiver whileLeased(Receiver receiver) {
        return message -> {
            if (!leased.getAsBoolean()) {
                throw new NotAccepted("this instance may no longer lead", NotAccepted.Kind.MAY_PASS);
            }
            receiver.send(message);
        };
    }

    private List<Prober.Leg> legs() {
        List<Prober.Leg> legs =
                new ArrayList<>(List.of(new Prober.Leg("the ledger of deliveries cannot be written", ledger::probe)));
        workers.forEach((routing, worker) ->
                legs.add(new Prober.Leg("the receiver " + routing.receiverName() + " is stuck", worker::probe)));
        return legs;
    }

    private void hear(AlertRecords records) {
        records.alerts().forEach(faults::hear);
        records.alerts().forEach(holds::hear);
        records.alerts().forEach(alert -> acknowledgements.hear(alert, Instant.now()));
        records.unreadable().forEach(faults::cannotRead);
        records.echoes().forEach(prober::hear);
    }

    private void startTimer(String name, Duration pause, Tick tick) {
        Worker.Task task = running -> {
            while (running.getAsBoolean()) {
                tick.run();
                Thread.sleep(pause.toMillis());
            }
        };
        timers.add(new Worker(name, task, context.onFatal()));
    }
}
