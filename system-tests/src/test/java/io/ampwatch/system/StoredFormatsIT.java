package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.config.KafkaSettings;
import io.ampwatch.cli.service.EmbeddedBroker;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SampledDays;
import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.sink.SinkCommands;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.testing.MockReceiver;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens what each release left in Kafka. A recording must never change. To add one for a new release:
 * {@code mvn verify -Dit.test=StoredFormatsIT -Drecord=VERSION}.
 */
class StoredFormatsIT {
    private static final String NIGHT = "CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm\n";

    /** The ledger knows a receiver by its address. */
    private static final int RECEIVER_PORT = 19_471;

    /** The recordings get older every day. */
    private static final String KEEP_ALL = "history: {hourlyDays: 36500, dailyDays: 36500, episodeDays: 36500}\n";

    private static final Instant AT = Instant.parse("2026-03-02T00:00:00Z");

    @TempDir
    Path folder;

    private final int port = Ports.anyFree();
    private final Cluster cluster = new Cluster("127.0.0.1:" + port);
    private MockReceiver receiver;
    private EmbeddedBroker broker;
    private Product product;
    private KafkaProducer<byte[], byte[]> producer;

    StoredFormatsIT() throws IOException {}

    @BeforeEach
    void start() throws Exception {
        receiver = new MockReceiver(RECEIVER_PORT);
        broker = new EmbeddedBroker(folder.resolve("broker"), port);
        product = new Product(folder, "kafka: {bootstrapServers: '" + cluster + "'}\n" + KEEP_ALL + receiver.yaml());
        producer =
                new KafkaProducer<>(cluster.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer());
    }

    @AfterEach
    void stop() throws Exception {
        producer.close();
        product.close();
        receiver.close();
        broker.close();
    }

    @ParameterizedTest
    @MethodSource("io.ampwatch.system.Recording#all")
    void theServiceGoesOnFromWhatAReleaseStored(Recording recording) throws Exception {
        recording.restore(KafkaSettings.embeddedOn(port), producer);
        product.start("run");

        product.awaitMetric("teradata_space_used_bytes{database=\"FINANCE\",kind=\"perm\",system=\"default\"} 9.26E11");
        product.awaitMetric(
                "teradata_table_used_bytes{database=\"FINANCE\",system=\"default\",table=\"LEDGER\"} 8.8E11");
        product.awaitMetric("teradata_amp_capacity_bytes{system=\"live\"} 1000.0");
        product.awaitMetric("teradata_space_missing_amps{database=\"HALF\",kind=\"perm\",system=\"live\"} 1.0");
        SOON.untilAsserted(() -> {
            assertThat(product.get("/api/silences").body()).contains("kept for good");
            assertThat(product.get("/api/space?system=default&database=STAGE_ORDERS&kind=perm")
                            .body())
                    .contains("ampBytes", "ORDERS_IN", "amp-hard-limit");
            assertThat(product.get("/api/overview").body()).contains("\"feed\":\"session\"");
        });

        send(sample("ETL", SpaceKind.SPOOL, AT.plusSeconds(60), 1000));
        receiver.awaitText("ession 77");
        product.importRows("Vproc,DatabaseName,MaxPerm,CurrentPerm\n0,FINANCE,3e12,2.76e12\n");
        SOON.untilAsserted(() -> assertThat(new ObjectMapper()
                        .readTree(product.get("/api/space?system=default&database=FINANCE&kind=perm")
                                .body())
                        .at("/alerts/0/summary")
                        .asText())
                .contains("2.76 TB"));

        product.importRows("Vproc,DatabaseName,MaxPerm,CurrentPerm\n0,FINANCE,6e12,1\n");
        receiver.awaitText("FINANCE");
        assertThat(receiver.webhookAlerts())
                .filteredOn(alert -> alert.path("database").asText().equals("FINANCE"))
                .map(alert -> alert.get("state").asText() + " "
                        + alert.get("startedAt").asText())
                .containsExactly("resolved " + AT);
        SOON.untilAsserted(() -> {
            Product.Run history = product.launch("history", "--since=2026-03-01", "--database=STAGE_ORDERS");
            assertThat(history.exit()).isZero();
            assertThat(history.output())
                    .contains("CRITICAL  STAGE_ORDERS perm on default", "ops accepted", "It still fires.");
        });
        if (recording.topics().contains(cluster.changelog("history", "days"))) {
            assertHistoryIsWhole();
        }
    }

    @Test
    void stateThatCannotBeReadEndsTheServiceRatherThanBlindingIt() throws Exception {
        Recording.all().get(0).restore(KafkaSettings.embeddedOn(port), producer);
        producer.send(new ProducerRecord<>(
                        cluster.group("space-spaces-changelog"),
                        Topic.partitionOf("live", Topic.SPACE_TELEMETRY.partitions()),
                        "LIVE/ETL/spool".getBytes(UTF_8),
                        new byte[] {7}))
                .get();
        Run service = product.start("run", "--roles", "streams");

        send(sample("ETL", SpaceKind.SPOOL, AT.plusSeconds(60), 1000));

        assertThat(service.exit()).isEqualTo(Refusal.EXIT_STATUS);
        assertThat(service.output()).contains("is being replaced", "is damaged or of a later release");
        assertThat(Committed.values(cluster, Topic.DEAD_LETTERS)).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "record", matches = ".+")
    void record() throws Exception {
        Run service = product.start("run");
        List<String> args = new ArrayList<>(List.of("import", "--as-of=" + AT));
        Stream.of("diskspace", "tables", "statistics")
                .map(name -> Peers.ROOT + "/examples/" + name + ".csv")
                .forEach(args::add);
        assertThat(product.launch(args.toArray(String[]::new)).exit()).isZero();
        new SinkCommands(cluster)
                .put(new Silence(
                        "5ea1ed00",
                        AlertMatcher.of(List.of("other"), List.of(), List.of(), List.of(), List.of(), List.of()),
                        AT,
                        Instant.parse("2200-01-01T00:00:00Z"),
                        "test",
                        "kept for good"));
        send(sample("DBC", SpaceKind.PERM, AT, 1));
        send(sample("ETL", SpaceKind.SPOOL, AT, 1));
        send(new SpaceEvent("live", new RoundEnd(AT, 2, false, Integer.MAX_VALUE, List.of())));
        send(new SpaceEvent(
                "live",
                new Sessions(
                        AT,
                        Integer.MAX_VALUE,
                        List.of(new LoggedOn("ETL", new Session(1, 77L, 1000L, 1000L, 0), null)))));
        receiver.awaitText("FINANCE");
        receiver.awaitText("STAGE_ORDERS");
        SOON.until(() -> !Committed.records(cluster, cluster.group("space-culprits-changelog"))
                .isEmpty());
        makeHistory();
        send(new AmpReading("live", "HALF", SpaceKind.PERM, AT, 2, 0, 1000L, 0L, 0, 1L, null, null));
        SOON.until(() -> !Committed.records(cluster, cluster.group("space-deadlines-changelog"))
                .isEmpty());
        service.stop();

        Recording.of(System.getProperty("record")).save(cluster);
    }

    /** On a system of their own: a night with a page and an abort, the raised limit that followed, and 100 days of totals. */
    private void makeHistory() throws Exception {
        importPast(Peers.ROOT + "/examples/totals.csv");
        importPast(
                product.write(
                        "night.csv",
                        NIGHT
                                + "2026-03-01 22:00:00,0,LOADS,1000,100\n2026-03-01 23:00:00,0,LOADS,1000,1000\n2026-03-02 00:00:00,0,LOADS,4000,1000\n"),
                product.write(
                        "log.csv",
                        "StartTime,UserName,SessionID,ErrorCode,ErrorText\n2026-03-01 23:01:00,ETL,4711,2644,No more room in database LOADS.\n"));
        receiver.awaitText("SALES");
        String alert = new ObjectMapper()
                .readTree(product.get("/api/space?system=default&database=STAGE_ORDERS&kind=perm")
                        .body())
                .at("/alerts/0/id")
                .asText();
        HttpRequest acknowledge = HttpRequest.newBuilder(URI.create(product.url("/api/acknowledgements")))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        "{\"alert\": \"" + alert + "\", \"note\": \"on it for good\"}"))
                .build();
        assertThat(HttpClient.newHttpClient()
                        .send(acknowledge, HttpResponse.BodyHandlers.ofString())
                        .statusCode())
                .isEqualTo(200);
        SOON.until(() ->
                product.get("/api/history?since=2026-03-01T00:00:00Z").body().contains("on it for good"));
    }

    private void importPast(String... files) throws Exception {
        output(Stream.concat(Stream.of("import", "--system=past"), Stream.of(files))
                .toArray(String[]::new));
    }

    private void assertHistoryIsWhole() throws Exception {
        assertThat(output("history", "--since=2026-03-01", "--system=past", "--database=LOADS"))
                .contains(
                        "CRITICAL  LOADS perm on past",
                        "(session 4711) aborted with error 2644",
                        "the limit went from 1 KB to 4 KB");
        assertThat(output("capacity", "--system=past")).contains("99 days of history", "SALES", "2026-03-26");
        assertThat(product.get("/metrics").body())
                .contains("teradata_capacity_full_timestamp_seconds{database=\"SALES\"");
        assertThat(product.get("/api/space?system=default&database=STAGE_ORDERS&kind=perm")
                        .body())
                .contains("on it for good");
        SOON.untilAsserted(
                () -> assertThat(product.get("/api/space-history?system=past&database=LOADS&kind=perm&length=1d")
                                .body())
                        .contains("\"highBytes\":100,"));

        importPast(product.write("later.csv", NIGHT + "2026-03-03 00:00:00,0,LOADS,4000,1100\n"));
        SOON.untilAsserted(() -> assertThat(Committed.records(cluster, cluster.changelog("space", "extremes")))
                .as("the days that the forecast has learned")
                .map(record -> AvroSerde.of(SampledDays.class)
                        .decode(record.value())
                        .getDays()
                        .size())
                .contains(2));
    }

    private String output(String... args) throws Exception {
        Run run = product.launch(args);
        assertThat(run.exit()).as(run.output()).isZero();
        return run.output();
    }

    private static SpaceEvent sample(String database, SpaceKind kind, Instant at, long used) {
        return new SpaceEvent(
                "live",
                new SpaceSample(database, kind, at, 2, 2000L, 0L, 0, List.of(used, 0L), List.of(used, 0L), null, null));
    }

    private void send(SpecificRecord event) throws Exception {
        producer.send(new ProducerRecord<>(
                        cluster.name(event instanceof AmpReading ? Topic.AMP_READINGS : Topic.SPACE_TELEMETRY),
                        "LIVE".getBytes(UTF_8),
                        AvroSerde.INPUTS.encode(event)))
                .get();
    }
}
