package io.ampwatch.sink;

import io.ampwatch.schemas.alerts.Probes;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.kafka.WireFormat;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What some records of the alerts topic hold, with only the latest of each key. */
final class AlertRecords implements Consumer<ConsumerRecord<String, byte[]>> {
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);

    private final WireFormat wire;
    private final Map<String, Alert> alerts = new LinkedHashMap<>();
    private final Map<String, String> unreadable = new HashMap<>();

    AlertRecords(WireFormat wire) {
        this.wire = wire;
    }

    @Override
    public void accept(ConsumerRecord<String, byte[]> record) {
        if (record.value() == null) {
            alerts.remove(record.key());
            return;
        }
        try {
            Alert alert = wire.decode(ALERTS, record);
            alerts.put(alert.getId(), alert);
            unreadable.remove(alert.getId());
        } catch (BadRecord e) {
            unreadable.put(String.valueOf(record.key()), e.getMessage() + ", at offset " + record.offset());
        }
    }

    Optional<Alert> get(String id) {
        return Optional.ofNullable(alerts.get(id));
    }

    List<Alert> alerts() {
        return alerts.values().stream().filter(alert -> !Probes.isEcho(alert)).toList();
    }

    List<Alert> echoes() {
        return alerts.values().stream().filter(Probes::isEcho).toList();
    }

    /** Why the record cannot be decoded, by its key. */
    Map<String, String> unreadable() {
        return unreadable;
    }
}
