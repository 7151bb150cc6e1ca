package io.ampwatch.console.caches;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ampwatch.schemas.alerts.Rewording;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the alerts that fire for a table. A million would not fit in the heap, so it keeps only their offsets in Kafka. */
public final class TableAlertIndex {
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);

    private static final long NONE = -1;

    /** Where an alert's last change and its latest wording are. Either may come first. */
    private record Offsets(long change, long wording) {}

    private static final Offsets NEITHER = new Offsets(NONE, NONE);

    private final WireFormat wire;
    private final RecordReader records;
    private final Map<Long, Offsets> offsets = new ConcurrentHashMap<>();

    TableAlertIndex(WireFormat wire, RecordReader records) {
        this.wire = wire;
        this.records = records;
    }

    void putChange(Alert alert, long offset) {
        update(alert.getId(), old -> new Offsets(alert.getState() == AlertState.FIRING ? offset : NONE, old.wording()));
    }

    void putWording(String id, long offset) {
        update(id, old -> new Offsets(old.change(), offset));
    }

    void removeWording(String id) {
        putWording(id, NONE);
    }

    /** Each alert comes in its latest words. */
    public List<Alert> fetch(String tableKey) {
        return RuleType.labels().stream()
                .flatMap(rule -> Stream.ofNullable(offsets.get(hash(Names.id(rule, tableKey)))))
                .flatMap(at -> fetch(at).stream())
                .toList();
    }

    private Optional<Alert> fetch(Offsets at) {
        return fetch(Topic.TABLE_ALERTS, at.change())
                .map(alert -> Rewording.apply(
                        alert, fetch(Topic.TABLE_ALERT_WORDINGS, at.wording()).orElse(null)));
    }

    private Optional<Alert> fetch(Topic topic, long offset) {
        return offset == NONE
                ? Optional.empty()
                : records.at(topic, 0, offset).map(record -> wire.decode(ALERTS, record));
    }

    private void update(String id, UnaryOperator<Offsets> change) {
        offsets.compute(hash(id), (key, old) -> {
            Offsets changed = change.apply(old == null ? NEITHER : old);
            return changed.equals(NEITHER) ? null : changed;
        });
    }

    /** 64 bits tell a million alerts apart, in a third of the memory that their ids would take. */
    private static long hash(String id) {
        return UUID.nameUUIDFromBytes(id.getBytes(UTF_8)).getMostSignificantBits();
    }
}
