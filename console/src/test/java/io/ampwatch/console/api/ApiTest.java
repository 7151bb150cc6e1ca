package io.ampwatch.console.api;

import static io.ampwatch.console.caches.FakeTopics.NOON;
import static io.ampwatch.console.caches.FakeTopics.alert;
import static io.ampwatch.console.caches.FakeTopics.space;
import static io.ampwatch.console.caches.FakeTopics.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.console.caches.FakeTopics;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Topic;
import io.javalin.Javalin;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final FakeTopics topics = new FakeTopics();
    private volatile Freshness freshness = Freshness.CURRENT;

    private final Api api = new Api(
            topics.caches,
            () -> this.freshness,
            () -> this.freshness,
            new AlertViews(
                    topics.caches,
                    new ConsoleLinks("http://console"),
                    now -> alert -> "NIGHTLY".equals(alert.getDatabase())));
    private final Javalin server = Javalin.create(config -> {
                Failures.route(config.routes);
                api.route(config.routes);
            })
            .start("127.0.0.1", 0);

    @AfterEach
    void stop() {
        server.stop();
    }

    private HttpResponse<String> send(String path) throws Exception {
        URI uri = URI.create("http://127.0.0.1:" + server.port() + "/api/" + path);
        return HTTP.send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
    }

    private String text(String path) throws Exception {
        HttpResponse<String> response = send(path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    private JsonNode get(String path) throws Exception {
        return new ObjectMapper().readTree(text(path));
    }

    private void fire(String database, Severity severity) {
        String key = Names.spaceKey("prod", database, SpaceKind.PERM);
        topics.write(
                Topic.ALERTS,
                alert(RuleType.SPACE_LIMIT, key)
                        .setDatabase(database)
                        .setKind(SpaceKind.PERM)
                        .setSeverity(severity)
                        .build());
    }

    @Test
    void theOverviewListsSystemsWhatFailsNextAndTheGravestAlertFirst() throws Exception {
        SpaceStatus ignored = space("IGNORED", 1);
        ignored.setIgnored(true);
        Stream.of(space("FINE", 0.5), space("FULL", 1), space("OVER", 1.2), ignored)
                .forEach(topics::write);
        topics.write(Topic.FEED_STATUS, "NEW/space", new FeedStatus("new", "space", NOON, NOON, 60));
        fire("NIGHTLY", Severity.WARNING);
        fire("FULL", Severity.CRITICAL);

        JsonNode overview = get("overview");
        assertThat(overview.fieldNames())
                .toIterable()
                .containsExactly("systems", "counts", "next", "nextCount", "fullDisks", "alerts", "now", "current");
        assertThat(overview.get("current")).hasToString("true");
        assertThat(overview.at("/systems/0").fieldNames()).toIterable().containsExactly("name", "spaces", "feeds");
        assertThat(overview.at("/systems/1"))
                .hasToString("{\"name\":\"prod\",\"spaces\":4,\"feeds\":[],\"sampledAt\":\"2026-03-02T12:00:00Z\","
                        + "\"oldestSampledAt\":\"2026-03-02T12:00:00Z\"}");
        assertThat(overview.get("counts")).hasToString("{\"critical\":1,\"warning\":1}");
        assertThat(overview.get("next").findValuesAsText("database")).containsExactly("OVER", "FULL");
        assertThat(overview.get("alerts").findValuesAsText("severity")).containsExactly("critical", "warning");
        assertThat(overview.get("alerts").findValuesAsText("inMaintenance")).containsExactly("false", "true");
        assertThat(overview.at("/alerts/0/console").asText())
                .isEqualTo("http://console/space?system=prod&database=FULL&kind=perm");
    }

    @Test
    void anAlertAboutASystemIsInTheOverviewAndBehindItsLinkWhicheverApplicationRaisedIt() throws Exception {
        topics.write(Topic.ALERTS, alert(RuleType.SYSTEM_SPACE, "PROD").build());
        topics.write(
                Topic.TABLE_ALERTS,
                alert(RuleType.TELEMETRY_SILENT, "PROD/tables").build());

        JsonNode overview = get("overview");
        assertThat(overview.get("fullDisks").findValuesAsText("rule")).containsExactly("system-space");
        assertThat(overview.get("alerts")).hasSize(2).allSatisfy(listed -> {
            String path = listed.get("console").asText().replace("http://console/", "");
            assertThat(get(path).get("alert")).isEqualTo(listed);
        });
        assertThat(send("alert?id=ended").statusCode()).isEqualTo(404);
    }

    @Test
    void aSpaceHasItsOwnAlertsAndAPictureOnceOneHasCome() throws Exception {
        String path = "space?system=PROD&database=hr&kind=perm";
        topics.write(space("HR", 0.9));
        fire("HR", Severity.WARNING);
        fire("OTHER", Severity.CRITICAL);
        assertThat(get(path).get("alerts").findValuesAsText("database")).containsExactly("HR");
        assertThat(get(path).has("picture")).isFalse();

        ByteBuffer amps = ByteBuffer.allocate(8).putFloat(0, 7).putFloat(4, 900);
        topics.write(
                Topic.SPACE_PICTURES, "PROD/HR/perm", new SpacePicture(NOON, amps, null, List.of(), List.of(), null));
        assertThat(get(path).at("/picture/ampBytes")).hasToString("[7,900]");
        assertThat(get(path).at("/picture/sampledAt").asText()).isEqualTo(NOON.toString());
    }

    @Test
    void tablesAreFilteredAndRankedAndComeWithTheRulesToFilterBy() throws Exception {
        IntStream.range(0, 201).forEach(i -> topics.write(table("T" + i, i).build()));
        topics.write(table("SKEWED", 5)
                .setSystem("test")
                .setFiring(List.of("table-skew"))
                .build());

        JsonNode all = get("tables");
        assertThat(all.get("count").asInt()).isEqualTo(202);
        assertThat(all.get("tables").findValuesAsText("table")).hasSize(200).startsWith("T200", "T199");
        assertThat(all.get("systems")).hasToString("[\"prod\",\"test\"]");
        assertThat(all.get("rules"))
                .extracting(JsonNode::asText)
                .contains("table-skew")
                .doesNotContain("space-limit");
        for (String filter : List.of("system=TEST", "q=+hr.ske", "rule=table-skew")) {
            assertThat(get("tables?" + filter).findValuesAsText("table")).containsExactly("SKEWED");
        }
    }

    @Test
    void aDatabasePicksExactlyOneWhereverASearchIsTaken() throws Exception {
        for (String database : List.of("HR", "HR_OLD")) {
            topics.write(space(database, 0.5));
            topics.write(table("T", 1)
                    .setDatabase(database)
                    .setCollectWorth(1)
                    .setCollectSql(database + ";\n")
                    .build());
        }

        for (String path : List.of("heat", "tables", "tables.csv", "statistics.sql")) {
            assertThat(text(path + "?system=prod&q=hr")).as(path).contains("HR_OLD");
            assertThat(text(path + "?system=prod&database=hr"))
                    .as(path)
                    .contains("HR")
                    .doesNotContain("HR_OLD");
        }
    }

    @Test
    void theCsvHasAByteOrderMarkAndKeepsNamesAsText() throws Exception {
        topics.write(table("=a\"b", 9)
                .setDatabase("x;=1")
                .setFiring(List.of("table-map", "table-skew"))
                .setSkewFactor(2.5)
                .build());

        assertThat(text("tables.csv"))
                .startsWith("\uFEFFsystem,database,table,sampledAt,")
                .endsWith(
                        "sample\r\n\"prod\",\"x;=1\",\"'=a\"\"b\",\"2026-03-02T12:00:00Z\",9,table-map table-skew,,,2.5,,,,\"unknown\",,,false,false,\r\n");
    }

    @Test
    void theCollectScriptRanksByWorthAndLeavesOutStagingTables() throws Exception {
        topics.write(table("SMALL", 9)
                .setUsedBytes(2000L)
                .setCollectWorth(1)
                .setCollectSql("small;\n")
                .build());
        topics.write(table("LARGE", 1)
                .setUsedBytes(7000L)
                .setCollectWorth(5)
                .setCollectSql("large;\n")
                .build());
        topics.write(table("STAGE", 1)
                .setCollectWorth(7)
                .setCollectSql("stage;\n")
                .setStaging(true)
                .build());
        topics.write(table("FRESH", 0).build());

        assertThat(text("statistics.sql?system=prod")).isEqualTo("""
                -- Statistics to collect on prod, as of 2026-03-02 12:00 UTC, ranked by size, change and use.
                -- Tables: 2 of 2 that need it. Staging tables left out: 1.
                -- Scans 9 KB in 2 tables.
                -- Nothing else is left out.

                large;

                small;
                """);
        assertThat(text("statistics.sql?system=prod&maxScan=5KB"))
                .contains("small;", "LARGE (7 KB)")
                .doesNotContain("large;");
        assertThat(text("statistics.sql?system=x%0ADROP+TABLE+t;").lines())
                .hasSize(4)
                .allMatch(line -> line.startsWith("-- "));
    }

    @ParameterizedTest
    @CsvSource({
        "overview, 200",
        "heat?system=s, 200",
        "tables, 200",
        "table?system=s&database=d&table=t, 200",
        "space?kind=perm&system=s&database=d, 503",
        "tables.csv, 503",
        "statistics.sql?system=s, 503"
    })
    void cachesThatAreLoadingOrBehindNeverPassForNoData(String path, int statusWhenBehind) throws Exception {
        freshness = Freshness.LOADING;
        assertThat(send(path).statusCode()).isEqualTo(503);

        freshness = Freshness.BEHIND;
        HttpResponse<String> behind = send(path);
        assertThat(behind.statusCode()).isEqualTo(statusWhenBehind);
        assertThat(behind.body()).containsAnyOf("\"current\":false", "has not caught up");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            heat                                | 400 | system is missing
            space?system=s&database=d           | 400 | kind must be perm, spool or temp
            space?kind=perm&system=s            | 400 | database is missing
            table?system=s&database=d           | 400 | table is missing
            statistics.sql?system=s&maxScan=2   | 400 | maxScan must be a size such as 500GB or 1.5TB
            statistics.sql                      | 400 | system is missing
            space?kind=perm&system=s&database=d | 404 | no such space is known: it may have been dropped
            """)
    void aBadQueryGetsItsStatusAndAnError(String path, int status, String error) throws Exception {
        HttpResponse<String> response = send(path);

        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).isEqualTo("{\"error\":\"" + error + "\"}");
    }
}
