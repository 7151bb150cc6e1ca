package io.ampwatch.console.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.console.caches.ChangeWriter;
import io.ampwatch.console.caches.FakeTopics;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.console.caches.Unreadable;
import io.ampwatch.rules.policy.ThresholdSettings;
import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Topic;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesApiTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String SILENCE = "{'system': 'prod', 'database': 'H*', 'length': '2h', 'comment': 'c'}";

    private record Reply(int status, JsonNode body) {
        String at(String pointer) {
            return body.at(pointer).asText();
        }
    }

    private final FakeTopics topics = new FakeTopics();
    private final List<SpecificRecord> stored = new CopyOnWriteArrayList<>();
    private final List<Throwable> fatal = new CopyOnWriteArrayList<>();
    private volatile KafkaException fault;
    private volatile Freshness freshness = Freshness.CURRENT;
    private volatile Unreadable unreadable = Unreadable.NOTHING;
    private final ChangeWriter writer = new ChangeWriter(topics.caches, this::store, fatal::add);
    private final Javalin server =
            Javalin.create(config -> route(config.routes)).start("127.0.0.1", 0);

    private void route(RoutesConfig routes) {
        AlertViews alerts = new AlertViews(topics.caches, new ConsoleLinks("http://console"), now -> alert -> false);
        List<ThresholdSettings> thresholds = Stream.of("HR", "RH")
                .map(name -> new ObjectMapper().convertValue(Map.of("database", name), ThresholdSettings.class))
                .toList();
        Failures.route(routes);
        Failures.watch(routes, () -> unreadable);
        new Api(topics.caches, () -> freshness, () -> freshness, alerts).route(routes);
        new UnmatchedApi(topics.caches, () -> freshness == Freshness.CURRENT, thresholds).route(routes);
        new ChangesApi(topics.caches, () -> freshness, request -> "me", Duration.ofMillis(500)).route(routes);
    }

    @AfterEach
    void stop() throws InterruptedException {
        server.stop();
        writer.close();
        assertThat(fatal).isEmpty();
    }

    private void store(String key, SpecificRecord value) {
        KafkaException present = fault;
        if (present != null) {
            throw present;
        }
        stored.add(value);
    }

    /** Apostrophes in the body stand for quotes. */
    private Reply send(String method, String path, String body) throws Exception {
        URI uri = URI.create("http://127.0.0.1:" + server.port() + "/api/" + path);
        HttpResponse<String> response = HTTP.send(
                HttpRequest.newBuilder(uri)
                        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return new Reply(response.statusCode(), new ObjectMapper().readTree(response.body()));
    }

    private Reply get(String path) throws Exception {
        return send("GET", path, "");
    }

    /** Returns once the change is settled, however slow the machine is. */
    private Reply change(String method, String path, String body) throws Exception {
        Reply reply = send(method, path, body);
        topics.caches.changes.await(reply.at("/key"), Duration.ofMinutes(1));
        return reply;
    }

    private String fire(String database, Severity severity) {
        Alert alert = FakeTopics.alert(RuleType.SPACE_LIMIT, Names.spaceKey("prod", database, SpaceKind.PERM))
                .setDatabase(database)
                .setKind(SpaceKind.PERM)
                .setSeverity(severity)
                .build();
        topics.write(Topic.ALERTS, alert);
        return alert.getId();
    }

    @Test
    void aSilenceIsStoredOnceShowsOnJustItsAlertAndIsEndedOnce() throws Exception {
        fire("H*", Severity.CRITICAL);
        fire("HR", Severity.WARNING);

        Reply made = change("POST", "silences", SILENCE);
        Reply again = change("POST", "silences", SILENCE);
        assertThat(again.status()).isEqualTo(200);
        assertThat(again.body().get("silence")).isEqualTo(made.body().get("silence"));
        assertThat(made.at("/silence/author")).isEqualTo("me");
        assertThat(get("overview").body().get("alerts").findValuesAsText("silencedUntil"))
                .containsExactly(made.at("/silence/endsAt"), "null");

        String path = "silences/" + made.at("/silence/id");
        Reply ended = change("DELETE", path, "");
        assertThat(change("DELETE", path, "").at("/silence/endsAt")).isEqualTo(ended.at("/silence/endsAt"));
        assertThat(get("silences").body().get("silences")).isEmpty();
        assertThat(stored).hasSize(2);
    }

    @Test
    void anEndCanBeUndoneAndTheSameSilenceCanBeMadeAgainAfterIt() throws Exception {
        Reply made = change("POST", "silences", SILENCE);
        String path = "silences/" + made.at("/silence/id");
        change("DELETE", path, "");
        change("PATCH", path, "{'endsAt': '" + made.at("/silence/endsAt") + "'}");
        assertThat(get("silences").body().get("silences"))
                .containsExactly(made.body().get("silence"));
        assertThat(send("PATCH", path, "{'endsAt': '2999-01-01T00:00:00Z'}").at("/error"))
                .contains("within a year");

        change("DELETE", path, "");
        assertThat(change("POST", "silences", SILENCE).at("/silence/id")).isNotEqualTo(made.at("/silence/id"));
    }

    @Test
    void withKafkaDownASilenceIsPendingOnceAndHasNoEffectUntilKafkaIsBack() throws Exception {
        fire("H*", Severity.CRITICAL);
        fault = new TimeoutException();

        Reply pending = send("POST", "silences", SILENCE);
        assertThat(pending.status()).isEqualTo(202);
        assertThat(send("POST", "silences", SILENCE).at("/key")).isEqualTo(pending.at("/key"));
        assertThat(get("silences").body().get("silences")).isEmpty();
        assertThat(get("overview").at("/alerts/0/pending")).isEqualTo("true");
        assertThat(get("changes").body().findValuesAsText("state")).containsExactly("pending");

        fault = null;
        topics.caches.changes.await(pending.at("/key"), Duration.ofMinutes(1));
        assertThat(get("changes").body().findValuesAsText("state")).containsExactly("stored");
        assertThat(get("overview").at("/alerts/0/silencedUntil")).isEqualTo(pending.at("/silence/endsAt"));
    }

    @Test
    void aSilenceThatIsCancelledWhilePendingDoesNotTakeEffectLater() throws Exception {
        fault = new TimeoutException();
        Reply pending = send("POST", "silences", SILENCE);
        assertThat(send("DELETE", "silences/" + pending.at("/silence/id"), "").status())
                .isEqualTo(202);

        fault = null;
        topics.caches.changes.await(pending.at("/key"), Duration.ofMinutes(1));

        assertThat(get("silences").body().get("silences")).isEmpty();
        assertThat(((Silence) stored.get(stored.size() - 1)).getEndsAt()).isBeforeOrEqualTo(Instant.now());
    }

    @Test
    void aChangeThatKafkaRefusesForGoodSaysWhyAndHoldsUpNoOther() throws Exception {
        fault = new TopicAuthorizationException("Not authorized");
        change("POST", "silences", SILENCE);
        fault = null;
        change("POST", "silences", SILENCE);

        assertThat(get("changes").body().findValuesAsText("state")).containsExactly("failed", "stored");
        assertThat(get("changes").at("/changes/0/problem")).isEqualTo("Kafka refused it: Not authorized");
    }

    @Test
    void anAcknowledgementIsStoredOnceShowsOnItsAlertAndCanBeTakenBack() throws Exception {
        String id = fire("HR", Severity.CRITICAL);

        change("POST", "acknowledgements", "{'alert': '" + id + "', 'note': 'Purging'}");
        Reply second = change("POST", "acknowledgements", "{'alert': '" + id + "', 'note': 'Me too'}");
        assertThat(second.at("/acknowledgement/note")).isEqualTo("Purging");
        assertThat(get("overview").at("/alerts/0/acknowledgement/note")).isEqualTo("Purging");

        change("DELETE", "acknowledgements/" + id, "");
        assertThat(change("DELETE", "acknowledgements/" + id, "").at("/acknowledgement/ending"))
                .isEqualTo("taken_back");
        assertThat(get("overview").at("/alerts/0/acknowledgement")).isEqualTo("null");
        assertThat(stored).hasSize(2);
    }

    @Test
    void anAlertThatGetsWorseLosesItsAcknowledgementAndTakesNoneForWhatItWasBefore() throws Exception {
        String id = fire("HR", Severity.WARNING);
        topics.write(
                Topic.SINK_ORDERS,
                Acknowledgements.KEY_PREFIX + id,
                Acknowledgements.of(topics.caches.alerts.get(id).orElseThrow(), Instant.now(), "ann", ""));
        assertThat(get("overview").at("/alerts/0/acknowledgement/author")).isEqualTo("ann");

        fire("HR", Severity.CRITICAL);

        assertThat(get("overview").at("/alerts/0/acknowledgement")).isEqualTo("null");
        assertThat(send("POST", "acknowledgements", "{'alert': '" + id + "', 'at': '2026-03-02T11:00:00Z'}")
                        .status())
                .isEqualTo(409);
        assertThat(change("POST", "acknowledgements", "{'alert': '" + id + "'}").at("/acknowledgement/author"))
                .isEqualTo("me");
    }

    @Test
    void silencesAndThresholdsThatMatchNothingKnownAreNamedOnceTheConsoleCanTell() throws Exception {
        topics.write(FakeTopics.space("HR", 0.1));
        topics.write(FakeTopics.table("T", 1).build());
        change("POST", "silences", SILENCE.replace("H*", "hr"));
        change("POST", "silences", SILENCE.replace("'H*'", "'HR', 'table': 'T'"));
        Reply literalStar = change("POST", "silences", SILENCE);

        Reply found = get("unmatched");
        assertThat(found.body().get("silences")).map(JsonNode::asText).containsExactly(literalStar.at("/silence/id"));
        assertThat(found.body().findValuesAsText("number")).containsExactly("2");

        freshness = Freshness.BEHIND;
        assertThat(get("unmatched").status()).isEqualTo(503);
    }

    @Test
    void silencesThatAreLoadingOrBehindNeverPassForNone() throws Exception {
        freshness = Freshness.LOADING;
        assertThat(get("silences").status()).isEqualTo(503);

        freshness = Freshness.BEHIND;
        assertThat(get("silences").at("/current")).isEqualTo("false");
        assertThat(send("DELETE", "silences/x", "").status()).isEqualTo(503);
    }

    @ParameterizedTest
    @CsvSource({
        "silences, 200",
        "space?kind=perm&system=s&database=d, 404",
        "tables.csv, 503",
        "statistics.sql?system=s, 503"
    })
    void aRecordThatCannotBeReadIsNamedInEachAnswerAndStopsDownloads(String path, int status) throws Exception {
        unreadable = new Unreadable(List.of("1 record cannot be read"), List.of("1 record cannot be read"));

        Reply reply = get(path);

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.at("/unreadable/0")).isEqualTo("1 record cannot be read");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST   | silences           | null                                              | 400 | the body is null
            POST   | silences           | [                                                 | 400 | the body must be an object
            POST   | silences           | {'system': 's', 'kind': 'x'}                      | 400 | the body must be an object
            POST   | silences           | {}                                                | 400 | system is missing
            POST   | silences           | {'system': ''}                                    | 400 | system must be
            POST   | silences           | {'system': 's', 'rule': 'x'}                      | 400 | rule must be one of
            POST   | silences           | {'system': 's'}                                   | 400 | length is missing
            POST   | silences           | {'system': 's', 'length': 'soon'}                 | 400 | length must be
            POST   | silences           | {'system': 's', 'length': '1h'}                   | 400 | comment is missing
            POST   | silences           | {'system': 's', 'length': '1h', 'comment': ' '}   | 400 | comment must be
            POST   | silences           | {'system': 's', 'length': '999d', 'comment': 'c'} | 400 | a silence must end
            DELETE | silences/none      | {}                                                | 404 | no such silence is in force
            POST   | acknowledgements   | {}                                                | 400 | alert is missing
            POST   | acknowledgements   | {'alert': 'WARNING', 'note': 'a\\tb'}             | 400 | note must be
            POST   | acknowledgements   | {'alert': 'WARNING', 'at': 'noon'}                | 400 | at must be a time
            POST   | acknowledgements   | {'alert': 'WARNING', 'reasons': [null]}           | 400 | the body must be an object
            POST   | acknowledgements   | {'alert': 'INFO'}                                 | 404 | no such warning or critical
            DELETE | acknowledgements/x | {}                                                | 404 | that alert has not been
            """)
    void aBadChangeIsRefusedAndNotStored(String method, String path, String body, int status, String error)
            throws Exception {
        Reply reply = send(
                method,
                path,
                body.replace("WARNING", fire("HR", Severity.WARNING)).replace("INFO", fire("DW", Severity.INFO)));

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.at("/error")).startsWith(error);
        assertThat(topics.caches.changes.recent(Instant.now())).isEmpty();
    }
}
