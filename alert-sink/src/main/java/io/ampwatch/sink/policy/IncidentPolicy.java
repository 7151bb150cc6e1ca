package io.ampwatch.sink.policy;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.sink.ledger.SentAlerts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** For a receiver that keeps incidents. An incident holds one or more alerts, pages once, and stays until resolved. */
public final class IncidentPolicy implements DeliveryPolicy {
    /** An open incident does not page again, so it is resolved first. The changed alert then opens a new one. */
    @Override
    public Alert onChange(Alert sent, Alert current) {
        return Alert.newBuilder(sent).setState(AlertState.RESOLVED).build();
    }

    @Override
    public boolean mayFireAfter(Delivery resolve) {
        return resolve.getStatus() != DeliveryStatus.PENDING;
    }

    /** A message opens, updates or resolves exactly one incident. */
    @Override
    public boolean mayShareMessage(Alert one, Alert other, SentAlerts sent) {
        return one.getState() == other.getState()
                && one.getSeverity() == other.getSeverity()
                && sent.incidentOf(one).equals(sent.incidentOf(other));
    }

    @Override
    public boolean maySplitMessage() {
        return false;
    }

    @Override
    public boolean opensIncident(Alert alert, SentAlerts sent) {
        return sent.incidentOf(alert).isEmpty();
    }

    /** The incident of a group ends only with the last of its alerts. */
    @Override
    public boolean withholdsResolves(List<Alert> alerts, SentAlerts sent) {
        Optional<String> incident = sent.incidentOf(alerts.get(0));
        Stream<Delivery> members =
                sent.all().filter(entry -> sent.incidentOf(entry.getAlert()).equals(incident));
        return incident.isPresent() && members.count() > alerts.size();
    }
}
