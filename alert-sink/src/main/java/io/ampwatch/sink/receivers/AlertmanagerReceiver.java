package io.ampwatch.sink.receivers;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Alertmanager's API v2. It knows an alert by its labels, so a form with other labels is resolved as it is replaced. */
record AlertmanagerReceiver(Endpoint endpoint, ConsoleLinks links, Duration refresh) implements Receiver {
    static final String PATH = "/api/v2/alerts";

    /** An alert outlives this many missed refreshes, so that a restart does not pass for a recovery. */
    private static final int LIFE = 10;

    @Override
    public void send(Message message) throws NotAccepted, InterruptedException {
        ArrayNode body = Endpoint.JSON.arrayNode();
        for (Delivery part : message.parts()) {
            Alert alert = part.getAlert();
            part.getReplaced().forEach(earlier -> add(body, earlier, message.at(), message.at()));
            add(
                    body,
                    alert,
                    message.at(),
                    message.at()
                            .plus(alert.getState() == AlertState.FIRING ? refresh.multipliedBy(LIFE) : Duration.ZERO));
        }
        endpoint.post(body);
    }

    private void add(ArrayNode body, Alert alert, Instant now, Instant end) {
        ObjectNode item = body.addObject();
        ObjectNode labels = item.putObject("labels")
                .put("alertname", alert.getRule())
                .put("severity", Names.label(alert.getSeverity()))
                .put("system", alert.getSystem());
        Optional.ofNullable(alert.getDatabase()).ifPresent(database -> labels.put("database", database));
        Optional.ofNullable(alert.getKind()).ifPresent(kind -> labels.put("kind", Names.label(kind)));
        labels.put("ampwatch_id", alert.getId());
        item.putObject("annotations")
                .put("summary", alert.getSummary())
                .put("cause", Names.label(alert.getCause()))
                .put("reasons", String.join(", ", alert.getReasons()))
                .put("description", alert.getRemedy())
                .put("runbook_url", alert.getRunbook());
        item.put("startsAt", Collections.min(List.of(alert.getStartedAt(), now)).toString())
                .put("endsAt", end.toString())
                .put("generatorURL", links.of(alert));
    }
}
