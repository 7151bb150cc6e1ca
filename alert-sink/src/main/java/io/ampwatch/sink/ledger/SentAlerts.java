package io.ampwatch.sink.ledger;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One receiver's part of the ledger, in memory: the latest {@link Delivery} of each alert. */
public final class SentAlerts {
    private final Map<String, Delivery> byAlertId = new HashMap<>();

    public void put(Delivery entry) {
        byAlertId.put(entry.getAlert().getId(), entry);
    }

    public void remove(Delivery entry) {
        byAlertId.remove(entry.getAlert().getId());
    }

    public Optional<Delivery> of(Alert alert) {
        return Optional.ofNullable(byAlertId.get(alert.getId()));
    }

    public Stream<Delivery> all() {
        return byAlertId.values().stream();
    }

    public Stream<Delivery> with(DeliveryStatus status) {
        return all().filter(entry -> entry.getStatus() == status);
    }

    /** The key of the incident under which the alert was sent. Empty unless it was last sent as firing. */
    public Optional<String> incidentOf(Alert alert) {
        return of(alert)
                .filter(entry -> entry.getAlert().getState() == AlertState.FIRING)
                .map(Delivery::getIncident);
    }
}
