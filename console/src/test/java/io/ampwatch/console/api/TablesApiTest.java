package io.ampwatch.console.api;

import static io.ampwatch.console.caches.FakeTopics.alert;
import static io.ampwatch.console.caches.FakeTopics.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.console.caches.FakeTopics;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Topic;
import io.javalin.Javalin;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesApiTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final FakeTopics topics = new FakeTopics();
    private final AlertViews alerts = new AlertViews(
            topics.caches, new ConsoleLinks("http://console"), now -> alert -> "NIGHTLY".equals(alert.getTable()));
    private final Javalin server = Javalin.create(config -> {
                Failures.route(config.routes);
                new TablesApi(topics.caches, () -> Freshness.CURRENT, alerts).route(config.routes);
            })
            .start("127.0.0.1", 0);

    @AfterEach
    void stop() {
        server.stop();
    }

    private String text(String path) throws Exception {
        return send(path).body();
    }

    private HttpResponse<String> send(String path) throws Exception {
        URI uri = URI.create("http://127.0.0.1:" + server.port() + "/api/" + path);
        return HTTP.send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
    }

    private JsonNode get(String path) throws Exception {
        return new ObjectMapper().readTree(text(path));
    }

    private List<String> names(String query) throws Exception {
        return get("tables?" + query).get("tables").findValuesAsText("table");
    }

    private static TableStatus.Builder stale(String name, long bytes) {
        return table(name, bytes)
                .setUsedBytes(bytes)
                .setCollectWorth(bytes)
                .setCollectSql(name + ";\n")
                .setFiring(List.of("stale-statistics"));
    }

    @ParameterizedTest
    @CsvSource({
        "'', LARGE small UNSIZED",
        "rule=table-skew, small LARGE",
        "rule=stale-statistics, LARGE UNSIZED small",
        "rule=table-skew&sort=impact&order=asc, LARGE small",
        "sort=waste, small LARGE UNSIZED",
        "sort=size&order=asc, small LARGE UNSIZED",
        "sort=name, LARGE small UNSIZED",
        "sort=name&order=desc, UNSIZED small LARGE"
    })
    void theListAndItsCsvAreRankedByTheChosenRuleOrColumn(String query, String order) throws Exception {
        List<String> both = List.of("stale-statistics", "table-skew");
        topics.write(stale("LARGE", 900).setWastedBytes(100L).setFiring(both).build());
        topics.write(stale("small", 200)
                .setWastedBytes(600L)
                .setImpact(600)
                .setFiring(both)
                .build());
        topics.write(stale("UNSIZED", 300).setUsedBytes(null).build());

        assertThat(String.join(" ", names(query))).isEqualTo(order);
        assertThat(text("tables.csv?" + query).lines().skip(1).map(line -> line.split("\"")[5]))
                .containsExactly(order.split(" "));
    }

    @Test
    void thePagesHoldEachTableOnceEvenIfAllRankAlike() throws Exception {
        IntStream.range(0, 261).forEach(i -> topics.write(stale("T" + i, 5).build()));

        assertThat(names("sort=size")).hasSize(200);
        assertThat(names("sort=size&offset=200")).hasSize(61).doesNotContainAnyElementsOf(names("sort=size"));
        assertThat(names("offset=261")).isEmpty();
    }

    @Test
    void aFindingSaysWhatKeepsItQuiet() throws Exception {
        List<String> both = List.of("stale-statistics", "table-skew");
        topics.write(stale("QUIET", 2).setFiring(both).build());
        topics.write(stale("NIGHTLY", 1).setFiring(both).build());
        Matchers matchers = AlertMatcher.of(null, List.of("hr"), List.of("Q*"), List.of("table-skew"), null, null);
        Silence silence = Silences.of(matchers, Instant.now(), Instant.now().plusSeconds(600), "me", "why");
        topics.write(Topic.SINK_ORDERS, Silences.KEY_PREFIX + silence.getId(), silence);

        JsonNode tables = get("tables").get("tables");
        assertThat(tables.findValuesAsText("silencedUntil"))
                .containsExactly("null", silence.getEndsAt().toString(), "null", "null");
        assertThat(tables.findValuesAsText("inMaintenance")).containsExactly("false", "false", "true", "true");
    }

    @Test
    void theAdviceAndTheDatabasesAreThoseOfTheChosenSystem() throws Exception {
        topics.write(Topic.TABLE_ALERTS, alert(RuleType.AMP_SAMPLE, "PROD").build());
        topics.write(table("T", 0).build());
        topics.write(table("T", 0).setSystem("test").setDatabase("DW").build());

        assertThat(get("tables?system=PROD").get("advice").findValuesAsText("system"))
                .containsExactly("prod");
        assertThat(get("tables?system=test").get("advice")).isEmpty();
        assertThat(get("table-databases?system=test").get("databases")).hasToString("[\"DW\"]");
        assertThat(get("table-databases").get("databases")).hasToString("[\"DW\",\"HR\"]");
    }

    @Test
    void whatTheScriptHoldsAndLeavesOutIsToldAsInTheScriptItself() throws Exception {
        IntStream.rangeClosed(1, 4)
                .forEach(i -> topics.write(stale("T" + i, 1000L * i).build()));
        topics.write(stale("STAGE", 1).setStaging(true).build());
        String query = "?system=prod&maxStatements=2&maxScan=3KB";

        JsonNode script = get("statistics" + query);
        assertThat(script.at("/scanned/bytes").asLong()).isEqualTo(3000);
        assertThat(script.get("leftOut")).hasToString("{\"tables\":3,\"bytes\":7000,\"unsized\":0}");
        assertThat(script.get("staging").asInt()).isOne();
        assertThat(script.get("tablesLeftOut").findValuesAsText("table")).containsExactly("T4", "T2", "T1", "STAGE");
        assertThat(text("statistics.sql" + query))
                .contains("Left out: 7 KB in 3 tables")
                .endsWith("\n\nT3;\n");
        assertThat(text("statistics.sql?system=prod&maxStatements=2")).endsWith(")\n\nT4;\n\nT3;\n");
    }

    @Test
    void aTableIsFoundByItsExactNameEvenBeyondThoseThatAreHeld() throws Exception {
        topics.write(stale("Events", 1).setDatabase("DW").build());
        IntStream.range(0, 50_000)
                .forEach(i -> topics.write(table("EVENTS_" + i, 2).build()));
        String path = "table?system=prod&database=dw&table=";

        assertThat(get(path + "EVENTS+").at("/status/table").asText()).isEqualTo("Events");
        assertThat(get(path + "EVENT").get("status").isNull()).isTrue();
        assertThat(get("tables?database=DW").get("unlisted").asInt()).isOne();
        assertThat(get("tables?database=HR").get("unlisted").asInt()).isZero();
        assertThat(text("statistics.sql?system=prod&database=DW")).startsWith("-- Not considered: 1 table of");
        assertThat(send("tables.csv?database=DW").headers().firstValue("Content-Disposition"))
                .hasValue("attachment; filename=tables-without-1-of-lowest-impact.csv");

        topics.write(Topic.TABLE_STATUS, Names.tableKey("prod", "DW", "EVENTS"), null);
        assertThat(get(path + "EVENTS").get("status").isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tables?sort=rows                        | sort must be impact, name,
            tables.csv?order=up                     | order must be asc or desc
            tables?offset=-1                        | offset must be a whole number from 0 to
            tables?offset=9999999999                | offset must be a whole number from 0 to
            statistics?system=s&maxStatements=0     | maxStatements must be a whole number from 1 to 100,000
            statistics.sql?system=                  | system is missing
            """)
    void aBadParameterIsNamed(String path, String error) throws Exception {
        assertThat(get(path).get("error").asText()).startsWith(error);
    }
}
