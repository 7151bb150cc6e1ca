package io.ampwatch.transport.kafka;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.utils.Utils;

/** AmpWatch's topics, as it creates them. docs/kafka.md says what each holds and why it is set up so. */
public enum Topic {
    SPACE_TELEMETRY("space-telemetry", 4, Kind.INPUT),
    AMP_READINGS("amp-readings", 1, Kind.INPUT),
    SPACE_STATUS("space-status", 4, Kind.LATEST),
    SPACE_PICTURES("space-pictures", 4, Kind.LATEST),
    FEED_STATUS("feed-status", 1, Kind.LATEST),
    ALERTS("alerts", 1, Kind.LATEST_AND_HISTORY),
    ALERT_WORDINGS("alert-wordings", 1, Kind.LATEST_TEXT),
    TABLE_TELEMETRY("table-telemetry", 4, Kind.INPUT),
    TABLE_STATUS("table-status", 4, Kind.LATEST),
    TABLE_ALERTS("table-alerts", 1, Kind.LATEST_AND_HISTORY),
    TABLE_ALERT_WORDINGS("table-alert-wordings", 1, Kind.LATEST_TEXT),
    DEAD_LETTERS("dead-letters", 1, Kind.EVIDENCE),
    DELIVERIES("deliveries", 1, Kind.LATEST),
    SINK_ORDERS("sink-orders", 1, Kind.LATEST);

    /** The largest record that AmpWatch writes, which is a dead letter. */
    public static final int MAX_RECORD_BYTES = 8 << 20;

    /** Kafka compacts and deletes whole segments only, so small ones keep disk use near the stated bounds. */
    public static final String SEGMENT_BYTES = String.valueOf(16 << 20);

    /** How the keys of receipts begin, among the other records of SINK_ORDERS. */
    public static final String RECEIPT_KEY_PREFIX = "receipt/";

    private enum Kind {
        INPUT,
        LATEST,
        LATEST_TEXT,
        LATEST_AND_HISTORY,
        EVIDENCE
    }

    private final String suffix;
    private final int partitions;
    private final Kind kind;

    Topic(String suffix, int partitions, Kind kind) {
        this.suffix = suffix;
        this.partitions = partitions;
        this.kind = kind;
    }

    public String suffix() {
        return suffix;
    }

    public int partitions() {
        return partitions;
    }

    /** The schema of what AmpWatch writes here for others to read; empty where that is nothing, or not Avro. */
    public Optional<Schema> schema() {
        return Optional.ofNullable(
                switch (this) {
                    case SPACE_TELEMETRY -> SpaceEvent.getClassSchema();
                    case SPACE_STATUS -> SpaceStatus.getClassSchema();
                    case SPACE_PICTURES -> SpacePicture.getClassSchema();
                    case FEED_STATUS -> FeedStatus.getClassSchema();
                    case ALERTS, ALERT_WORDINGS, TABLE_ALERTS, TABLE_ALERT_WORDINGS -> Alert.getClassSchema();
                    case TABLE_TELEMETRY -> TableEvent.getClassSchema();
                    case TABLE_STATUS -> TableStatus.getClassSchema();
                    case AMP_READINGS, DEAD_LETTERS, DELIVERIES, SINK_ORDERS -> null;
                });
    }

    /** Settings without which verdicts would be wrong or state lost. An existing topic must have them. */
    public Map<String, String> requiredConfig() {
        return switch (kind) {
            case INPUT ->
                Map.of(
                        TopicConfig.CLEANUP_POLICY_CONFIG, "delete",
                        TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
            case LATEST, LATEST_TEXT, LATEST_AND_HISTORY -> Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, "compact");
            case EVIDENCE ->
                Map.of(
                        TopicConfig.CLEANUP_POLICY_CONFIG,
                        "delete",
                        TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                        String.valueOf(MAX_RECORD_BYTES));
        };
    }

    /** Settings that a site may change. */
    public Map<String, String> defaultConfig() {
        return switch (kind) {
            case INPUT ->
                Map.of(
                        TopicConfig.RETENTION_BYTES_CONFIG, String.valueOf(1L << 30),
                        TopicConfig.RETENTION_MS_CONFIG, days(7),
                        TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(2 << 20));
            case LATEST -> Map.of();
            case LATEST_TEXT -> Map.of(TopicConfig.COMPRESSION_TYPE_CONFIG, "lz4");
            case LATEST_AND_HISTORY -> Map.of(TopicConfig.MIN_COMPACTION_LAG_MS_CONFIG, days(7));
            case EVIDENCE ->
                Map.of(
                        TopicConfig.RETENTION_BYTES_CONFIG, String.valueOf(256 << 20),
                        TopicConfig.RETENTION_MS_CONFIG, days(14));
        };
    }

    /** With three copies or more, a write waits for two, so that losing one broker loses nothing and stops nothing. */
    public static Map<String, String> durability(int replicationFactor) {
        return Map.of(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, replicationFactor >= 3 ? "2" : "1");
    }

    /** Where a system's telemetry belongs: the partition that Kafka's Java client gives its folded name. */
    public static int partitionOf(String system, int partitions) {
        return Utils.toPositive(Utils.murmur2(Names.fold(system).getBytes(StandardCharsets.UTF_8))) % partitions;
    }

    private static String days(int days) {
        return String.valueOf(Duration.ofDays(days).toMillis());
    }
}
