package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes each alert to the service's log: one line, then the remedy, indented. */
final class LogReceiver implements Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(LogReceiver.class);

    @Override
    public void send(String messageId, Alert alert) {
        Enum<?> headline = alert.getState() == AlertState.FIRING ? alert.getSeverity() : alert.getState();
        String advice = alert.getState() == AlertState.FIRING
                ? "\n"
                        + (alert.getRemedy() + "-- Runbook: " + alert.getRunbook())
                                .indent(4)
                                .stripTrailing()
                : "";
        LOG.info("{} {}{}", headline, alert.getSummary(), advice);
    }
}
