package io.ampwatch.sink.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.sink.Samples;
import io.ampwatch.sink.ledger.KafkaLedger;
import io.ampwatch.sink.ledger.Ledger;
import io.ampwatch.sink.receivers.Message;
import io.ampwatch.sink.receivers.NotAccepted;
import io.ampwatch.sink.receivers.Receiver;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.ActiveSilences;
import io.ampwatch.sink.routing.RouteSettings;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.sink.wordings.Wordings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One receiver's {@link Reconciler}, with a clock that the test moves, a ledger that survives crashes, and a record of messages. */
final class ReconcilerFixture implements Ledger, Receiver, Wordings {
    /** Each attempt as "second occasion alerts", with a question mark if it was not accepted. */
    final List<String> story = new ArrayList<>();

    final List<Message> attempts = new ArrayList<>();
    final List<Episode> history = new ArrayList<>();
    final Map<String, byte[]> ledger = new TreeMap<>();
    final MeterRegistry meters = new SimpleMeterRegistry();
    ActiveSilences silences = new ActiveSilences(List.of());
    List<RouteSettings> routes = List.of();
    Predicate<Alert> mayPage = alert -> true;
    Function<Message, NotAccepted> answer = message -> null;
    ConsoleLinks links = new ConsoleLinks("http://c");
    boolean wordingsLoading;
    Reconciler reconciler;
    DeliveryMeters delivery;
    Instant now = Samples.START;

    /** How far the wall clock is ahead of {@link #now}. */
    Duration clockError = Duration.ZERO;

    /** How long the receiver takes to answer. Null if it always answers at once. */
    Function<Message, Duration> latency;

    Runnable beforeLedgerWrite = () -> {};
    int ledgerWrites;
    List<ReceiverSettings> others = List.of();

    private record SlowSend(Instant answersAt, Semaphore answer) {}

    private final List<SlowSend> slowSends = new ArrayList<>();
    private final Semaphore senderRests = new Semaphore(0);
    private ReceiverSettings settings;
    private final Map<String, Alert> topic = new LinkedHashMap<>();
    private final Map<String, AcknowledgedAlert> acknowledgements = new HashMap<>();
    private final Map<String, Alert> wordings = new LinkedHashMap<>();

    ReconcilerFixture(String type) {
        become(receiver("r", type, "k"));
    }

    /** Receivers of one type have the same destination if they have the same place. */
    static ReceiverSettings receiver(String name, String type, String place) {
        String keys = switch (type) {
            case "log" -> "";
            case "pagerduty" -> ", url: 'http://unused', routingKey: '" + place + "'";
            case "email" -> ", host: 'unused', from: 'a@example.com', to: ['" + place + "@example.com']";
            default -> ", url: 'http://unused/" + place + "'";
        };
        return Samples.settings(ReceiverSettings.class, "name: '" + name + "', type: '" + type + "'" + keys);
    }

    static boolean holds(Message message, String idPrefix) {
        return message.parts().stream().anyMatch(part -> part.getAlert().getId().startsWith(idPrefix));
    }

    /** Restarts with other settings and the same ledger. */
    ReconcilerFixture become(ReceiverSettings changed) {
        settings = changed;
        restart();
        return this;
    }

    static NotAccepted down() {
        return new NotAccepted("HTTP 503", NotAccepted.Kind.MAY_PASS);
    }

    void restart() {
        List<Routing> routings = Stream.concat(Stream.of(settings), others.stream())
                .map(receiver -> new Routing(receiver, routes, mayPage))
                .toList();
        Clocks clocks = new Clocks(() -> now.plus(clockError), () -> now);
        meters.clear();
        delivery = new DeliveryMeters("r", meters);
        reconciler = new Reconciler(
                this,
                routings.get(0),
                new Reconciler.Shared(this, silences, this, links, clocks, history::add),
                delivery);
        try {
            reconciler.restore(Handover.run(routings, entries(), this), List.copyOf(topic.values()));
            acknowledgements.values().forEach(reconciler::acknowledge);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    List<Delivery> entries() {
        return ledger.values().stream()
                .map(KafkaLedger.ENTRIES::decode)
                .filter(Delivery.class::isInstance)
                .map(Delivery.class::cast)
                .toList();
    }

    /** Silences a database from now on. */
    ReconcilerFixture silence(String database, int seconds) {
        Matchers matchers = AlertMatcher.of(null, List.of(database), null, null, null, null);
        silences.put(Silences.of(matchers, now, now.plusSeconds(seconds), "me", "why"));
        return this;
    }

    ReconcilerFixture acknowledge(String id) {
        return take(Acknowledgements.of(topic.get(id), now, "me", "On it"));
    }

    ReconcilerFixture takeBack(String id) {
        return take(Acknowledgements.ended(acknowledgements.get(id), now, AcknowledgementEnd.TAKEN_BACK));
    }

    private ReconcilerFixture take(AcknowledgedAlert given) {
        acknowledgements.put(given.getAlert().getId(), given);
        reconciler.acknowledge(given);
        return this;
    }

    ReconcilerFixture take(Alert alert) {
        topic.put(alert.getId(), alert);
        reconciler.update(alert);
        return this;
    }

    ReconcilerFixture word(Alert wording) {
        wordings.put(wording.getId(), wording);
        return this;
    }

    ReconcilerFixture critical(String id) {
        return take(Samples.firing(id, Severity.CRITICAL, now));
    }

    ReconcilerFixture warning(String id) {
        return take(Samples.firing(id, Severity.WARNING, now));
    }

    ReconcilerFixture resolve(String id) {
        return take(Samples.resolved(id, now));
    }

    /** Delivers what is due, every half second for so long. */
    ReconcilerFixture pass(double seconds) throws InterruptedException {
        for (Instant end = now.plusMillis((long) (seconds * 1000)); now.isBefore(end); now = now.plusMillis(500)) {
            for (SlowSend send : List.copyOf(slowSends)) {
                if (!now.isBefore(send.answersAt())) {
                    slowSends.remove(send);
                    send.answer().release();
                    senderRests.acquire();
                }
            }
            while (reconciler.deliverNext(latency == null ? Runnable::run : this::runUntilItRests)) {
                assertThat(attempts.size()).isLessThan(10_000);
            }
        }
        return this;
    }

    /** The second at which the receiver first accepted this alert. */
    int acceptedAt(String id) {
        return IntStream.range(0, story.size())
                .filter(i -> !story.get(i).endsWith("?") && holds(attempts.get(i), id))
                .map(i ->
                        Integer.parseInt(story.get(i).substring(0, story.get(i).indexOf(' '))))
                .findFirst()
                .orElse(Integer.MAX_VALUE);
    }

    /** Only one thread runs at a time, so a test with slow answers is as repeatable as any other. */
    private void runUntilItRests(Runnable send) {
        Thread sender = new Thread(() -> {
            try {
                send.run();
            } finally {
                senderRests.release();
            }
        });
        sender.setDaemon(true);
        sender.start();
        senderRests.acquireUninterruptibly();
    }

    List<String> accepted() {
        return story.stream()
                .filter(line -> !line.endsWith("?"))
                .map(line -> line.substring(line.indexOf(' ') + 1))
                .toList();
    }

    List<String> incidents() {
        return attempts.stream()
                .map(message -> message.parts().get(0).getIncident())
                .toList();
    }

    @Override
    public Alert of(String alertId) {
        return wordings.get(alertId);
    }

    @Override
    public boolean areLoading() {
        return wordingsLoading;
    }

    @Override
    public void send(Message message) throws NotAccepted {
        List<Delivery> copies = message.parts().stream()
                .map(part -> Delivery.newBuilder(part).build())
                .toList();
        attempts.add(
                new Message(message.id(), message.occasion(), copies, message.count(), message.at(), message.night()));
        NotAccepted refusal = answer.apply(message);
        String alerts = message.parts().stream()
                .map(Delivery::getAlert)
                .limit(3)
                .map(alert -> alert.getId() + ":"
                        + Names.label(alert.getState() == AlertState.FIRING ? alert.getSeverity() : alert.getState()))
                .collect(Collectors.joining(" ", "", message.count() > 3 ? " of " + message.count() : ""));
        story.add(Duration.between(Samples.START, now).toSeconds() + " "
                + (message.occasion() == Occasion.NEWS ? "" : Names.label(message.occasion()) + " ") + alerts
                + (refusal == null ? "" : "?"));
        if (latency != null && !latency.apply(message).isZero()) {
            SlowSend slow = new SlowSend(now.plus(latency.apply(message)), new Semaphore(0));
            slowSends.add(slow);
            senderRests.release();
            slow.answer().acquireUninterruptibly();
        }
        if (refusal != null) {
            throw refusal;
        }
    }

    @Override
    public void write(List<Delivery> entries) {
        beforeLedgerWrite.run();
        ledgerWrites++;
        entries.forEach(entry -> ledger.put(key(entry), KafkaLedger.ENTRIES.encode(entry)));
    }

    @Override
    public void erase(List<Delivery> entries) {
        entries.forEach(entry -> ledger.remove(key(entry)));
    }

    private static String key(Delivery entry) {
        return entry.getAlert().getId() + "/" + entry.getReceiver();
    }

    @Override
    public void write(DigestDone done) {
        ledger.put("digest", KafkaLedger.ENTRIES.encode(done));
    }
}
