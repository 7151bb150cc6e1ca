package io.ampwatch.sink.policy;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.DeliveryStatus;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.ledger.SentAlerts;
import java.util.List;

/**
 * The decisions that depend on what a receiver remembers of an alert. The defaults suit one that remembers nothing,
 * such as a chat or a mailbox, and the other policies override them.
 */
public interface DeliveryPolicy {
    DeliveryPolicy MESSAGES = new DeliveryPolicy() {};

    /** What to send when an alert that was sent as firing has changed its severity, or has begun anew. */
    default Alert onChange(Alert sent, Alert current) {
        return current;
    }

    /** Whether an alert may be sent as firing again, after this resolve of it. */
    default boolean mayFireAfter(Delivery resolve) {
        return true;
    }

    /** Whether a firing alert is retried when its last attempt had no final answer. */
    default boolean retries(boolean silenced) {
        return !silenced;
    }

    /** Whether an unchanged alert is sent again when that is due. It is wanted if it is routed here and not silenced. */
    default boolean reminds(Delivery last, boolean wanted) {
        return wanted
                && last.getStatus() != DeliveryStatus.PENDING
                && last.getAlert().getSeverity() == Severity.CRITICAL;
    }

    /** The earlier forms of an alert that the receiver must drop when it is sent this one. */
    default List<Alert> replacedBy(Alert alert, Delivery last) {
        return List.of();
    }

    default boolean mayShareMessage(Alert one, Alert other, SentAlerts sent) {
        return true;
    }

    /** Whether a message that was refused for its content may be halved, to find the alert to blame. */
    default boolean maySplitMessage() {
        return true;
    }

    /** Whether sending this alert pages someone anew. */
    default boolean opensIncident(Alert alert, SentAlerts sent) {
        return false;
    }

    /** Whether the resolves among these alerts, which share a message, are dropped instead of sent. */
    default boolean withholdsResolves(List<Alert> alerts, SentAlerts sent) {
        return false;
    }
}
