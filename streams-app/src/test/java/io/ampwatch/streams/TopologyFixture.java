package io.ampwatch.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ampwatch.rules.history.HistoryRetention;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.streams.audit.Discrepancies;
import io.ampwatch.streams.metrics.Gauges;
import io.ampwatch.streams.stores.OpenTasks;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.stores.StoredState;
import io.ampwatch.streams.topology.TopologyBuilder;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A topology in Kafka's test driver, with its metrics. Everything arrives at {@link #NOW}. */
abstract class TopologyFixture implements StoredState {
    static final Cluster CLUSTER = new Cluster("unused:1");
    static final Instant NOW = Instant.parse("2026-03-02T00:00:00Z");
    static final AvroSerde<SpecificRecord> ANY = new AvroSerde<>(List.of(
            SpaceEvent.class, AmpReading.class, SpaceStatus.class, Alert.class, TableEvent.class, TableStatus.class));

    final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    final Discrepancies found = new Discrepancies();
    Topology topology;
    TopologyTestDriver driver;

    private final Application application;

    /** A system named soft has a soft limit of 50%, and two tables get metrics of their own. */
    TopologyFixture(String name) {
        Policy policy = new Policy(system -> new DbsControl(system.equals("soft") ? 50 : 0, false), List.of(), "");
        application = Application.all(policy, 2, HistoryRetention.DEFAULTS, found).stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @BeforeEach
    void start(@TempDir Path state) {
        Properties config = new Properties();
        config.put(StreamsConfig.STATE_DIR_CONFIG, state.toString());
        TopologyBuilder builder = new TopologyBuilder(
                new WireFormat(CLUSTER, null),
                Map.of(Topic.SPACE_TELEMETRY, 1, Topic.TABLE_TELEMETRY, 1),
                meters,
                new OpenTasks());
        topology = builder.build(application.stages());
        driver = new TopologyTestDriver(topology, config, NOW);
        meters.getPrometheusRegistry()
                .register(Gauges.collector(gauges -> application.metrics().accept(this, gauges)));
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Override
    public <V extends SpecificRecord> ReadOnlyKeyValueStore<String, V> open(StoreSpec<V> spec) {
        return driver.getKeyValueStore(spec.name());
    }

    void send(SpecificRecord record) {
        Topic space = record instanceof AmpReading ? Topic.AMP_READINGS : Topic.SPACE_TELEMETRY;
        send(record instanceof TableEvent ? Topic.TABLE_TELEMETRY : space, ANY.encode(record));
    }

    void send(Topic topic, byte[] value) {
        RecordHeaders headers = new RecordHeaders();
        headers.add("theirs", "kept".getBytes(UTF_8));
        driver.createInputTopic(CLUSTER.name(topic), new StringSerializer(), new ByteArraySerializer())
                .pipeInput(new TestRecord<>("any key", value, headers, NOW));
    }

    /** Those written since the last call. */
    List<TestRecord<String, byte[]>> records(Topic topic) {
        return driver.createOutputTopic(CLUSTER.name(topic), new StringDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    <T> List<T> values(Topic topic, Class<T> type) {
        return records(topic).stream()
                .map(record -> type.cast(ANY.decode(record.value())))
                .toList();
    }
}
