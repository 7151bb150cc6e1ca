package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.testing.MockReceiver;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SinkFaultsIT extends SinkFixture {
    @Test
    void aKillWithLocalStateWipedMakesNoResolveNoSecondIncidentAndNoNewStart() throws Exception {
        MockReceiver pager = open(new MockReceiver());
        MockReceiver hook = open(new MockReceiver());
        Product product = product(
                "a",
                SYSTEMS + "receivers: [{name: h, type: webhook, url: " + hook.url()
                        + "}, {name: p, type: pagerduty, routingKey: k, url: " + pager.url() + "}]");
        Run service = product.start("run");
        product.importRows("Vproc,DatabaseName,MaxPerm,CurrentPerm\n0,SALES,9,9\n");
        product.awaitMetric("ampwatch_messages_total{outcome=\"accepted\",receiver=\"p\"} 1.0");
        product.awaitMetric("ampwatch_receiver_waiting{receiver=\"p\"} 0.0");
        hook.awaitText("\"baseline\"");
        service.kill();
        Utils.delete(folder.resolve("a/data/state").toFile());

        product.start("run");
        product.importRows("Vproc,DatabaseName,MaxPerm,CurrentPerm\n0,SALES,9,9\n");
        product.importRows("Vproc,DatabaseName,MaxPerm,CurrentPerm\n0,SALES,90,9\n");
        pager.awaitText("\"resolve\"");
        hook.awaitText("\"resolved\"");
        assertThat(pager.accepted())
                .map(event -> event.get("event_action").asText())
                .containsExactly("trigger", "resolve");
        assertThat(hook.accepted().stream()
                        .map(body -> body.findValue("startedAt"))
                        .distinct())
                .hasSize(1);
    }

    @Test
    void whenEveryChannelFailsNoSecretShowsAnywhere() throws Exception {
        MockReceiver refusing = open(new MockReceiver());
        refusing.status = () -> 400;
        String closed = "'http://me:hunter2@127.0.0.1:" + Ports.anyFree() + "/hunter2'";
        Product product = product("a", SYSTEMS + """
                heartbeat: {url: %2$s, intervalSeconds: 1}
                receivers:
                  - {name: a, type: pagerduty, routingKey: hunter2, url: %1$s}
                  - {name: b, type: slack, url: %2$s}
                  - {name: c, type: teams, url: %1$s}
                  - {name: d, type: webhook, url: %2$s, secret: whsec_hunter2A}
                  - {name: e, type: alertmanager, url: %2$s}
                  - {name: f, type: email, host: 127.0.0.1, port: %3$d, from: a@b.c, to: a@b.c, user: u, password: hunter2}
                """.formatted(refusing.url(), closed, Ports.anyFree()));
        Run service = product.start("run", "--roles=sink");
        publish("SALES", AlertState.FIRING, Severity.CRITICAL);
        "abcdef"
                .chars()
                .forEach(
                        name -> product.awaitMetric("ampwatch_receiver_failing{receiver=\"" + (char) name + "\"} 1.0"));
        Run doctor = product.launch("doctor", "--test-alert");
        assertThat(doctor.exit()).isEqualTo(2);

        assertThat(List.of(
                        service.output(),
                        doctor.output(),
                        output(product, "refused"),
                        product.get("/metrics").body(),
                        Files.readString(folder.resolve("a/data/kafka.log")),
                        Committed.values(cluster, Topic.DELIVERIES).stream()
                                .map(bytes -> new String(bytes, UTF_8))
                                .collect(Collectors.joining())))
                .noneMatch(text -> text.contains("hunter2"));
    }

    @Test
    void fiveThousandAlertsReachTheirFinalStateThroughRandomFailuresAndTwoKills() throws Exception {
        MockReceiver hook = open(new MockReceiver());
        Random random = new Random(6);
        hook.status = () -> random.nextInt(3) == 0 ? 500 : 202;
        String yaml = "receivers: [{name: h, type: webhook, url: " + hook.url() + "}]";
        List<Product> products = List.of(product("a", yaml), product("b", yaml));
        List<Run> sinks = new ArrayList<>(List.of(
                products.get(0).start("run", "--roles=sink"), products.get(1).start("run", "--roles=sink")));
        Map<String, String> expected = new HashMap<>();
        for (int wave = 0; wave < 3; wave++) {
            int before = hook.requests.size();
            List<Alert> alerts = wave(wave);
            alerts.forEach(alert ->
                    expected.put(alert.getId(), Names.label(alert.getState()) + Names.label(alert.getSeverity())));
            publish(Topic.ALERTS, alerts.stream());
            SOON.pollInterval(Duration.ofMillis(5)).until(() -> hook.requests.size() > before + 1);
            if (wave < 2) {
                int active = products.get(0).get("/metrics").body().contains("ampwatch_receiver_waiting") ? 0 : 1;
                sinks.get(active).kill();
                if (wave == 0) {
                    SOON.until(() -> shown(hook).size() == 5000);
                }
                sinks.set(active, products.get(active).start("run", "--roles=sink"));
            }
        }
        SOON.until(() -> shown(hook).equals(expected));

        Map<String, List<String>> idsOfEachTransition = new HashMap<>();
        hook.requests.forEach(request -> request.body()
                .get("alerts")
                .forEach(alert -> idsOfEachTransition
                        .computeIfAbsent(alert.get("id").asText() + state(alert), key -> new ArrayList<>())
                        .add(request.id())));
        // A message that has failed twice may be tried in portions, which have ids of their own.
        assertThat(idsOfEachTransition.values())
                .allMatch(ids -> ids.stream().limit(2).distinct().count() == 1);
        assertThat(hook.requests.stream()
                        .map(MockReceiver.Request::id)
                        .distinct()
                        .count())
                .isLessThan(hook.requests.size());
    }

    /** All warn, half escalate, and a third resolve. */
    private static List<Alert> wave(int number) {
        return IntStream.range(0, 5000)
                .filter(i -> i % (number + 1) == 0)
                .mapToObj(i -> alert(
                        "DB" + i,
                        number == 2 ? AlertState.RESOLVED : AlertState.FIRING,
                        number == 0 ? Severity.WARNING : Severity.CRITICAL))
                .toList();
    }

    private static Map<String, String> shown(MockReceiver hook) {
        Map<String, String> states = new HashMap<>();
        hook.accepted()
                .forEach(body -> body.get("alerts")
                        .forEach(alert -> states.put(alert.get("id").asText(), state(alert))));
        return states;
    }

    private static String state(JsonNode alert) {
        return alert.get("state").asText() + alert.get("severity").asText();
    }
}
