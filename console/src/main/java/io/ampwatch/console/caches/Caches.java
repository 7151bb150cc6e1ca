package io.ampwatch.console.caches;

import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** All that the console knows, and the topic that feeds each part of it. */
public final class Caches {
    private static final int MOST_TABLES = 50_000;
    private static final AvroSerde<SpacePicture> PICTURES = AvroSerde.of(SpacePicture.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);
    private static final AvroSerde<TableStatus> TABLES = AvroSerde.of(TableStatus.class);

    public final LatestValues<SpaceStatus> spaces = new LatestValues<>(any -> true);
    public final LatestValues<Culprits> culprits = new LatestValues<>(any -> true);
    public final LatestValues<FeedStatus> feeds = new LatestValues<>(feed -> feed.getIntervalSeconds() > 0);
    public final FiringAlerts alerts = new FiringAlerts();
    public final Changes changes = new Changes();
    public final LatestValues<AcknowledgedAlert> acknowledgements = new LatestValues<>(any -> true);

    /** One that has ended stays for a while, so that its end can be repeated or undone. */
    public final LatestValues<Silence> silences = new LatestValues<>(
            silence -> silence.getEndsAt().isAfter(Instant.now().minus(Duration.ofDays(1))));
    /** The alerts that are about all tables of a system. */
    public final FiringAlerts advice = new FiringAlerts();

    public final TopTablesCache tables = new TopTablesCache(MOST_TABLES);
    public final TableDirectory directory = new TableDirectory();
    public final TableAlertIndex tableAlerts;

    /** Few pictures are ever looked at, so each stays encoded until then. */
    private final LatestValues<Supplier<SpacePicture>> pictures = new LatestValues<>(any -> true);

    private final WireFormat wire;
    private final RecordReader records;

    public Caches(WireFormat wire, RecordReader records) {
        this.wire = wire;
        this.records = records;
        tableAlerts = new TableAlertIndex(wire, records);
    }

    /** The silences that have not ended, the first to end first. */
    public List<Silence> silencesAt(Instant now) {
        return silences.all()
                .filter(silence -> silence.getEndsAt().isAfter(now))
                .sorted(Comparator.comparing(Silence::getEndsAt).thenComparing(Silence::getId))
                .toList();
    }

    /** A system's feeds, the most frequent first. */
    public List<FeedStatus> feedsOf(String system) {
        return feeds.ofSystem(system)
                .sorted(Comparator.comparingInt(FeedStatus::getIntervalSeconds).thenComparing(FeedStatus::getFeed))
                .toList();
    }

    public Optional<SpacePicture> picture(SpaceStatus space) {
        return pictures.get(Names.spaceKey(space)).map(Supplier::get);
    }

    /** Any table's status. That of a table whose impact is too low for {@link #tables} is read from Kafka. */
    public Optional<TableStatus> fetchTable(String key) {
        return Optional.ofNullable(tables.get(key))
                .or(() -> directory
                        .position(key)
                        .map(at -> records.at(Topic.TABLE_STATUS, at.partition(), at.offset())
                                .orElseThrow(() -> new KafkaException("a later status has not been read yet")))
                        .map(record -> wire.decode(TABLES, record)));
    }

    /** Maps the name of each topic about spaces to what takes its records. */
    Map<String, Consumer<ConsumerRecord<String, byte[]>>> spaceTopics() {
        Consumer<ConsumerRecord<String, byte[]>> silence = decoding(Silence.class, silences::put);
        Consumer<ConsumerRecord<String, byte[]>> acknowledgement =
                decoding(AcknowledgedAlert.class, acknowledgements::put);
        return Map.of(
                name(Topic.SPACE_STATUS),
                decoding(SpaceStatus.class, spaces::put),
                name(Topic.SPACE_PICTURES),
                this::putPicture,
                name(Topic.ALERTS),
                decoding(Alert.class, alerts::putChange),
                name(Topic.ALERT_WORDINGS),
                decoding(Alert.class, alerts::putWording),
                name(Topic.FEED_STATUS),
                decoding(FeedStatus.class, feeds::put),
                name(Topic.SINK_ORDERS),
                record -> {
                    if (record.key().startsWith(Silences.KEY_PREFIX)) {
                        silence.accept(record);
                    } else if (record.key().startsWith(Acknowledgements.KEY_PREFIX)) {
                        acknowledgement.accept(record);
                    }
                });
    }

    /** The culprits come from the changelog of the very store that alerts are worded from. */
    Map<String, Consumer<ConsumerRecord<String, byte[]>>> tableTopics() {
        return Map.of(
                name(Topic.TABLE_STATUS),
                this::putTable,
                name(Topic.TABLE_ALERTS),
                this::putTableAlert,
                name(Topic.TABLE_ALERT_WORDINGS),
                this::putTableWording,
                wire.cluster().changelog("space", "culprits"),
                decoding(Culprits.class, culprits::put));
    }

    /** Takes a silence or an acknowledgement that this console has just stored. */
    void putOrder(String key, SpecificRecord order) {
        if (order instanceof Silence silence) {
            silences.put(key, silence);
        } else {
            acknowledgements.put(key, (AcknowledgedAlert) order);
        }
    }

    private void putPicture(ConsumerRecord<String, byte[]> record) {
        pictures.put(record.key(), record.value() == null ? null : () -> wire.decode(PICTURES, record));
    }

    private void putTable(ConsumerRecord<String, byte[]> record) {
        if (record.value() == null) {
            tables.put(record.key(), null);
            directory.remove(record.key());
            return;
        }
        TableStatus table = wire.decode(TABLES, record);
        directory.put(table, new TableDirectory.Position(record.partition(), record.offset()));
        tables.put(record.key(), table);
    }

    private void putTableAlert(ConsumerRecord<String, byte[]> record) {
        Alert alert = wire.decode(ALERTS, record);
        if (alert.getTable() == null) {
            advice.putChange(alert.getId(), alert);
        } else {
            tableAlerts.putChange(alert, record.offset());
        }
    }

    private void putTableWording(ConsumerRecord<String, byte[]> record) {
        if (record.value() == null) {
            advice.putWording(record.key(), null);
            tableAlerts.removeWording(record.key());
            return;
        }
        Alert wording = wire.decode(ALERTS, record);
        if (wording.getTable() == null) {
            advice.putWording(record.key(), wording);
        } else {
            tableAlerts.putWording(record.key(), record.offset());
        }
    }

    private <T extends SpecificRecord> Consumer<ConsumerRecord<String, byte[]>> decoding(
            Class<T> type, BiConsumer<String, @Nullable T> cache) {
        AvroSerde<T> serde = AvroSerde.of(type);
        return record -> cache.accept(record.key(), record.value() == null ? null : wire.decode(serde, record));
    }

    private String name(Topic topic) {
        return wire.cluster().name(topic);
    }
}
