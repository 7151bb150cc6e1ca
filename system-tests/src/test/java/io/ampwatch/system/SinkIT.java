package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.DigestDone;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.sink.SinkCommands;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.testing.MockReceiver;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class SinkIT extends SinkFixture {
    @Test
    void aRealAlertmanagerShowsTheAlertKeepsItPastItsTimeOutAndResolvesIt() throws Exception {
        String address = "127.0.0.1:" + Ports.anyFree();
        Files.writeString(
                folder.resolve("am.yml"),
                "{global: {resolve_timeout: 2s}, route: {receiver: none}, receivers: [{name: none}]}");
        Process alertmanager = new ProcessBuilder(
                        Peers.needProgram("prometheus-alertmanager", "alertmanager"),
                        "--config.file=am.yml",
                        "--storage.path=am",
                        "--cluster.listen-address=",
                        "--web.listen-address=" + address)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("am.log").toFile())
                .start();
        open(() -> alertmanager.destroyForcibly().waitFor());
        Callable<List<String>> shown = () -> new ObjectMapper()
                .readTree(URI.create("http://" + address + "/api/v2/alerts")
                        .toURL()
                        .openStream())
                .findValuesAsText("severity");
        product("a", "receivers: [{name: am, type: alertmanager, url: 'http://" + address + "', refreshSeconds: 1}]")
                .start("run", "--roles=sink");

        publish("É <x>", AlertState.FIRING, Severity.WARNING);
        SOON.until(shown, List.of("warning")::equals);
        publish("É <x>", AlertState.FIRING, Severity.CRITICAL);
        SOON.atMost(Duration.ofSeconds(5)).until(shown, List.of("critical")::equals);
        SOON.during(Duration.ofSeconds(12)).until(shown, List.of("critical")::equals);
        publish("É <x>", AlertState.RESOLVED, Severity.CRITICAL);
        SOON.atMost(Duration.ofSeconds(5)).until(shown, List::isEmpty);
    }

    @Test
    void aThrottledChatDelaysNoPageASilenceHoldsAndWhatWasRefusedCanBeSentAgain() throws Exception {
        MockReceiver slack = open(new MockReceiver());
        MockReceiver pager = open(new MockReceiver());
        Product product = product(
                "a",
                SYSTEMS + "receivers: [{name: chat, type: slack, url: " + slack.url()
                        + "}, {name: pager, type: pagerduty, routingKey: k, url: " + pager.url() + "}]");
        slack.status = () -> 429;
        product.start("run", "--roles=sink");
        publish("FIRST", AlertState.FIRING, Severity.CRITICAL);
        pager.awaitText("FIRST");
        product.awaitMetric("ampwatch_receiver_failing{receiver=\"chat\"} 1.0");
        slack.status = () -> 202;
        slack.awaitText("CRITICAL FIRST");

        String added = output(product, "silence", "add", "--database", "*", "--for", "2h", "--comment", "Moving day");
        assertThat(added).doesNotContain("matches no");
        String id = added.split(" ")[2];
        assertThat(output(product, "silence", "list")).containsPattern(id + ".*database=\\* .*Moving day");
        publish("SECOND", AlertState.FIRING, Severity.CRITICAL);
        publish("FIRST", AlertState.RESOLVED, Severity.CRITICAL);
        slack.awaitText("RESOLVED FIRST");
        pager.awaitText("\"resolve\"");
        assertThat(pager.requests).hasSize(2);

        slack.status = () -> 404;
        output(product, "silence", "expire", id);
        pager.awaitText("SECOND");
        product.awaitMetric("ampwatch_receiver_refused{receiver=\"chat\"} 1.0");
        slack.status = () -> 202;
        assertThat(output(product, "refused", "--resend")).containsPattern("chat .*HTTP 404 +firing +SECOND");
        slack.awaitText("CRITICAL SECOND");

        Matchers misspelt = AlertMatcher.of(null, List.of("FRIST"), null, null, null, null);
        new SinkCommands(cluster).put(Silences.of(misspelt, STARTED, STARTED.plusSeconds(7200), "me", "Typo"));
        publishGarbage(Topic.SINK_ORDERS, "silence/x");
        publishGarbage(Topic.DELIVERIES, "x/chat");
        Run list = product.launch("silence", "list");
        Run refused = product.launch("refused");
        assertThat(List.of(list.exit(), refused.exit())).containsOnly(Refusal.EXIT_STATUS);
        assertThat(list.output()).contains("Typo", "matches no system", "the answer is incomplete: 1 record");
        assertThat(refused.output())
                .contains("the answer is incomplete: 1 record")
                .doesNotContain("Nothing is set aside");
    }

    private void publishGarbage(Topic topic, String key) throws Exception {
        try (Producer<String, String> producer =
                new KafkaProducer<>(cluster.clientProperties(), new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(cluster.name(topic), key, "garbage"))
                    .get();
        }
    }

    @Test
    void theHeartbeatStopsWithTheStreamsAndTheDigestComesWhenDue() throws Exception {
        MockReceiver watchdog = open(new MockReceiver());
        MockReceiver hook = open(new MockReceiver());
        Product sink = product(
                "a",
                "heartbeat: {url: " + watchdog.url()
                        + ", intervalSeconds: 1}\nreceivers: [{name: h, type: webhook, url: " + hook.url() + "}]");
        Run streams = product("b", "").start("run", "--roles=streams");
        publish(Topic.TABLE_ALERTS, Stream.of(alert("ADVICE", AlertState.FIRING, Severity.INFO)));
        try (KafkaProducer<String, DigestDone> producer = new KafkaProducer<>(
                cluster.clientProperties(),
                new StringSerializer(),
                (topic, value) -> AvroSerde.of(DigestDone.class).encode(value))) {
            producer.send(new ProducerRecord<>(
                    cluster.name(Topic.DELIVERIES),
                    "digest/h",
                    new DigestDone("h", STARTED.minus(Duration.ofDays(2)))));
        }
        publishGarbage(Topic.TABLE_ALERT_WORDINGS, "x");
        Run service = sink.start("run", "--roles=sink");
        hook.awaitText("Daily digest: INCOMPLETE, 1 finding");
        SOON.until(() -> watchdog.requests.size() >= 2);

        streams.kill();
        SOON.until(() -> service.output().contains("heartbeat has stopped: the space application is down"));
        int calls = watchdog.requests.size();
        SOON.during(Duration.ofSeconds(2)).until(() -> watchdog.requests.size() == calls);
        assertThat(hook.requests).hasSize(1);
    }
}
