package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.service.EmbeddedBroker;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.testing.MockReceiver;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged product on a broker that it did not start, with other producers and consumers around it. */
class ClusterIT {
    private static final AvroSerde<SpecificRecord> ANY =
            new AvroSerde<>(List.of(SpaceEvent.class, AmpReading.class, Alert.class));

    private static EmbeddedBroker broker;
    private static Cluster cluster;
    private static MockReceiver hook;
    private static Product product;
    private static KafkaProducer<byte[], byte[]> producer;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        int port = Ports.anyFree();
        broker = new EmbeddedBroker(folder.resolve("broker"), port);
        cluster = new Cluster("127.0.0.1:" + port);
        hook = new MockReceiver();
        product = new Product(
                folder,
                hook.yaml() + "runbookUrl: wiki\nkafka: {bootstrapServers: '" + cluster.bootstrapServers() + "'}");
        product.start("run");
        producer = producer(Map.of("max.request.size", 4 << 20));
    }

    @AfterAll
    static void stop() throws Exception {
        producer.close();
        product.close();
        hook.close();
        broker.close();
    }

    private static KafkaProducer<byte[], byte[]> producer(Map<String, Object> settings) {
        Map<String, Object> config = cluster.clientProperties();
        config.putAll(settings);
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    private static void send(KafkaProducer<byte[], byte[]> by, Topic topic, int partition, byte[] value)
            throws Exception {
        by.send(new ProducerRecord<>(cluster.name(topic), partition, 0L, new byte[] {1}, value))
                .get();
    }

    private static byte[] sample(String database, Instant at, int amps, long limitEach, long usedEach) {
        List<Long> used = Collections.nCopies(amps, usedEach);
        return ANY.encode(new SpaceEvent(
                "prod",
                new SpaceSample(database, SpaceKind.PERM, at, amps, limitEach * amps, 0L, 0, used, used, null, null)));
    }

    private static int home() {
        return Topic.partitionOf("prod", Topic.SPACE_TELEMETRY.partitions());
    }

    @Test
    void everyTopicIsCompactedOrBoundedInSize() throws Exception {
        try (Admin admin = Admin.create(cluster.clientProperties())) {
            List<ConfigResource> topics = admin.listTopics().names().get().stream()
                    .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                    .toList();
            Map<ConfigResource, Config> configs =
                    admin.describeConfigs(topics).all().get();

            assertThat(configs).hasSize(37).allSatisfy((topic, config) -> {
                boolean state =
                        topic.name().matches(".*-(changelog|status|alerts|deliveries|orders|pictures|wordings)");
                assertThat(config.get("cleanup.policy").value()).isEqualTo(state ? "compact" : "delete");
                assertThat(Long.parseLong(config.get("retention.bytes").value()) > 0)
                        .isEqualTo(!state);
                if (!config.get("message.timestamp.type").value().equals("LogAppendTime")) {
                    assertThat(config.get("segment.bytes").value()).isEqualTo("52428800");
                }
            });
        }
    }

    @Test
    void theLargestSampleAndAMebibyteOfJunkAreBothHandled() throws Exception {
        byte[] junk = new byte[1 << 20];
        new Random(7).nextBytes(junk);
        send(producer, Topic.SPACE_TELEMETRY, home(), junk);
        send(producer, Topic.SPACE_TELEMETRY, home(), sample("HUGE", Instant.now(), 16_200, 200L << 40, 200L << 40));

        hook.awaitAlert("HUGE firing critical");
        assertThat(Committed.values(cluster, Topic.DEAD_LETTERS)).anyMatch(letter -> Arrays.equals(letter, junk));
    }

    @Test
    void threeOfFourAmpsThenNothingPages() throws Exception {
        Instant at = Instant.now();
        for (int vproc : List.of(2, 0, 3)) {
            AmpReading reading = new AmpReading(
                    "prod", "PARTIAL", SpaceKind.PERM, at, 4, vproc, 90L, 0L, 0, 30L * vproc, null, null);
            send(producer, Topic.AMP_READINGS, 0, ANY.encode(reading));
        }

        hook.awaitAlert("PARTIAL firing critical");
    }

    @Test
    void anAbortedTransactionPagesNobody() throws Exception {
        send(producer, Topic.SPACE_TELEMETRY, home(), sample("BEFORE", Instant.now(), 2, 9, 9));
        hook.awaitAlert("BEFORE firing critical");
        Alert ghost = Committed.alerts(cluster, Topic.ALERTS).stream()
                .filter(alert -> "BEFORE".equals(alert.getDatabase()))
                .findFirst()
                .orElseThrow();
        ghost.setId("ghost");
        ghost.setDatabase("GHOST");
        try (KafkaProducer<byte[], byte[]> doomed = producer(Map.of("transactional.id", "doomed"))) {
            doomed.initTransactions();
            doomed.beginTransaction();
            send(doomed, Topic.ALERTS, 0, ANY.encode(ghost));
            send(doomed, Topic.SPACE_TELEMETRY, home(), sample("GHOST", Instant.now(), 2, 9, 9));
            doomed.abortTransaction();
        }
        send(producer, Topic.SPACE_TELEMETRY, home(), sample("AFTER", Instant.now(), 2, 9, 9));

        hook.awaitAlert("AFTER firing critical");
        assertThat(hook.alerts()).noneMatch(alert -> alert.startsWith("GHOST"));
    }

    @Test
    void aSystemHasOneStateWhicheverPartitionsItsProducersChoose() throws Exception {
        send(producer, Topic.SPACE_TELEMETRY, (home() + 1) % 4, sample("ASTRAY", Instant.now(), 2, 9, 9));
        hook.awaitAlert("ASTRAY firing critical");
        send(producer, Topic.SPACE_TELEMETRY, (home() + 2) % 4, sample("ASTRAY", Instant.now(), 2, 90, 9));

        hook.awaitAlert("ASTRAY resolved critical");
    }

    @Test
    void aFeedThatStopsPagesAndItsReturnResolves() throws Exception {
        int partition = Topic.partitionOf("live", Topic.SPACE_TELEMETRY.partitions());
        send(
                producer,
                Topic.SPACE_TELEMETRY,
                partition,
                ANY.encode(new SpaceEvent("live", new RoundEnd(Instant.now(), 0, false, 1, List.of()))));
        hook.awaitAlert("null firing critical");
        Instant at = Instant.now();
        SpaceSample sample = new SpaceSample("A", SpaceKind.PERM, at, 1, 100L, 0L, 0, List.of(1L), null, null, null);
        for (Object event : List.of(sample, new RoundEnd(at, 1, false, 3600, List.of()))) {
            send(producer, Topic.SPACE_TELEMETRY, partition, ANY.encode(new SpaceEvent("live", event)));
        }

        hook.awaitAlert("null resolved critical");
    }

    @Test
    void theRunbookIsServedWithAnEntryForEachRule() throws Exception {
        assertThat(product.get("/runbook").body())
                .contains(RuleType.labels().stream()
                        .map(rule -> "id=\"" + rule + "\"")
                        .toList());
    }

    @Test
    void importedTablesAreJudgedAsCheckJudgesThemAndNamedInTheSpaceAlert() throws Exception {
        List<String> args = new ArrayList<>(List.of("import", "--system=shop", "--as-of=2026-03-02"));
        for (String example : List.of("diskspace.csv", "tables.csv", "statistics.csv")) {
            args.add(Path.of("../examples", example).toAbsolutePath().toString());
        }
        Run sent = product.launch(args.toArray(String[]::new));
        assertThat(sent.exit()).as(sent.output()).isZero();
        args.set(0, "check");
        args.add("--format=json");
        Run check = product.launch(args.toArray(String[]::new));
        check.exit();
        List<String> expected = new ArrayList<>();
        new ObjectMapper().readTree(check.output()).get("alerts").forEach(alert -> expected.add(alert.toString()));

        assertThat(expected.toString()).contains("Most on AMP 2: ORDERS_IN", "which fits", "\"missing\"");
        SOON.untilAsserted(() -> {
            Map<String, String> latest = new HashMap<>();
            Committed.alerts(cluster, Topic.ALERTS, Topic.TABLE_ALERTS).stream()
                    .filter(alert -> alert.getSystem().equals("shop"))
                    .forEach(alert -> latest.put(alert.getId(), Json.of(alert).toString()));
            assertThat(latest.values()).containsExactlyInAnyOrderElementsOf(expected);
        });
        product.awaitMetric("teradata_table_used_bytes{database=\"FINANCE\",system=\"shop\",table=\"LEDGER\"} 8.8E11");
    }

    @Test
    void checkAndTheServiceGiveOneHistoryTheSameTransitions() throws Exception {
        StringBuilder history = new StringBuilder("CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm,PeakPerm\n");
        Random random = new Random(11);
        for (int row = 0; row < 3000; row++) {
            int round = row / 6;
            Instant at = Instant.parse("2025-03-02T00:00:00Z").plusSeconds(round * 600);
            int used = round % (20 + row / 2 % 3) * 47 + random.nextInt(20);
            history.append(at + "," + row % 2 + ",DB" + "ABC".charAt(row / 2 % 3) + ",1e9," + used + "e6,"
                    + (used + random.nextInt(100)) + "e6\n");
            if (row % 6 < 2) {
                for (String standard : List.of("SYSLIB", "SystemFe", "SysAdmin", "Sys_Calendar")) {
                    history.append(at + "," + row % 2 + "," + standard + ",0,0,0\n");
                }
            }
        }
        product.importRows(history.toString());
        Run check = product.launch("check", "rows.csv", "--format", "json");
        check.exit();
        ObjectMapper json = new ObjectMapper();
        List<String> expected = new ArrayList<>();
        for (JsonNode alert : json.readTree(check.output()).get("alerts")) {
            expected.add(alert.toString());
        }

        assertThat(expected.toString()).contains("\"forecast\"", "\"peak\"", "\"system-space\"", "\"resolved\"");
        SOON.untilAsserted(() -> assertThat(Committed.alerts(cluster, Topic.ALERTS).stream()
                        .filter(alert -> alert.getSystem().equals("default"))
                        .filter(alert -> alert.getAt().equals(alert.getSampledAt()))
                        .map(alert -> Json.of(alert).toString()))
                .isEqualTo(expected));
    }
}
