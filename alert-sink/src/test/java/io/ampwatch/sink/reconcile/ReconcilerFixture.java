package io.ampwatch.sink.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DigestDone;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One receiver's {@link Reconciler}, with a clock that the test moves, a ledger that survives crashes, and a record of messages. */
final class ReconcilerFixture implements Ledger, Receiver, Wordings {
    /** Each attempt as "second occasion alerts", with a question mark if it was not accepted. */
    final List<String> story = new ArrayList<>();

    final List<Message> attempts = new ArrayList<>();
    final Map<String, byte[]> ledger = new TreeMap<>();
    final MeterRegistry meters = new SimpleMeterRegistry();
    ActiveSilences silences = new ActiveSilences(List.of());
    List<RouteSettings> routes = List.of();
    Predicate<Alert> mayPage = alert -> true;
    Function<Message, NotAccepted> answer = message -> null;
    ConsoleLinks links = new ConsoleLinks("http://c");
    boolean wordingsLoading;
    Reconciler reconciler;
    Instant now = Samples.START;

    private final ReceiverSettings settings;
    private final Map<String, Alert> topic = new LinkedHashMap<>();
    private final Map<String, Alert> wordings = new LinkedHashMap<>();

    ReconcilerFixture(String type) {
        String more = type.equals("pagerduty") ? ", routingKey: 'k'" : "";
        settings = Samples.settings(
                ReceiverSettings.class, "name: 'r', url: 'http://unused', type: '" + type + "'" + more);
        restart();
    }

    static NotAccepted down() {
        return new NotAccepted("HTTP 503", NotAccepted.Kind.MAY_PASS);
    }

    void restart() {
        reconciler = new Reconciler(
                settings,
                this,
                new Routing(settings, routes, mayPage),
                new Reconciler.Shared(this, silences, this, links, () -> now),
                fresh());
        List<Delivery> entries = ledger.values().stream()
                .map(KafkaLedger.ENTRIES::decode)
                .filter(Delivery.class::isInstance)
                .map(Delivery.class::cast)
                .toList();
        reconciler.restore(entries, List.copyOf(topic.values()));
    }

    private DeliveryMeters fresh() {
        meters.clear();
        return new DeliveryMeters("r", meters);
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
            while (reconciler.deliverNext()) {
                assertThat(attempts.size()).isLessThan(10_000);
            }
        }
        return this;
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
        attempts.add(new Message(message.id(), message.occasion(), copies, message.count(), message.at()));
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
        if (refusal != null) {
            throw refusal;
        }
    }

    @Override
    public void write(List<Delivery> entries) {
        entries.forEach(entry -> ledger.put(entry.getAlert().getId(), KafkaLedger.ENTRIES.encode(entry)));
    }

    @Override
    public void erase(List<Delivery> entries) {
        entries.forEach(entry -> ledger.remove(entry.getAlert().getId()));
    }

    @Override
    public void write(DigestDone done) {
        ledger.put("digest", KafkaLedger.ENTRIES.encode(done));
    }
}
