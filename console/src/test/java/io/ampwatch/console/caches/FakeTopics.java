package io.ampwatch.console.caches;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Stands in for Kafka: a record that a test writes goes to the caches as their readers would hand it over. */
public final class FakeTopics {
    public static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");
    public static final Cluster CLUSTER = new Cluster("unused:1");

    private final List<ConsumerRecord<String, byte[]>> log = new ArrayList<>();
    public final Caches caches = new Caches(
            new WireFormat(CLUSTER, null),
            (topic, partition, offset) -> Optional.of(log.get((int) offset))
                    .filter(record -> record.topic().equals(CLUSTER.name(topic))));

    public static SpaceStatus space(String database, double fill) {
        SpaceStatus space = new SpaceStatus();
        space.setSystem("prod");
        space.setDatabase(database);
        space.setKind(SpaceKind.PERM);
        space.setSampledAt(NOON);
        space.setAmps(4);
        space.setFill(fill);
        return space;
    }

    public static TableStatus.Builder table(String name, long impact) {
        return TableStatus.newBuilder()
                .setSystem("prod")
                .setDatabase("HR")
                .setTable(name)
                .setSampledAt(NOON)
                .setImpact(impact);
    }

    /** An alert about the system prod as a whole, until a test narrows it. */
    public static Alert.Builder alert(RuleType rule, String subjectKey) {
        return Alert.newBuilder()
                .setId(Names.id(rule.label(), subjectKey))
                .setRule(rule.label())
                .setState(AlertState.FIRING)
                .setSeverity(Severity.INFO)
                .setAt(NOON)
                .setStartedAt(NOON)
                .setSampledAt(NOON)
                .setSystem("prod")
                .setReasons(List.of())
                .setCause(Cause.UNKNOWN)
                .setSummary(subjectKey)
                .setRemedy("")
                .setRunbook("");
    }

    public void write(SpaceStatus space) {
        write(Topic.SPACE_STATUS, Names.spaceKey(space), space);
    }

    public void write(TableStatus table) {
        write(Topic.TABLE_STATUS, Names.tableKey(table), table);
    }

    public void write(Topic topic, Alert alert) {
        write(topic, alert.getId(), alert);
    }

    public void write(Topic topic, String key, SpecificRecord value) {
        write(CLUSTER.name(topic), key, value);
    }

    /** A null value is a tombstone. */
    public void write(String topic, String key, SpecificRecord value) {
        ConsumerRecord<String, byte[]> record =
                new ConsumerRecord<>(topic, 0, log.size(), key, value == null ? null : encode(value));
        log.add(record);
        caches.spaceTopics()
                .getOrDefault(topic, caches.tableTopics().get(topic))
                .accept(record);
    }

    @SuppressWarnings("unchecked")
    private static <T extends SpecificRecord> byte[] encode(T value) {
        return AvroSerde.of((Class<T>) value.getClass()).encode(value);
    }
}
