package io.ampwatch.sink.receivers;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.names.Names;

/** PagerDuty's Events API v2. A message opens, updates or resolves one incident. */
record PagerDutyReceiver(Endpoint endpoint, ConsoleLinks links, String routingKey) implements Receiver {
    static final String URL = "https://events.pagerduty.com/v2/enqueue";

    private static final int LONGEST_SUMMARY = 1024;
    private static final int LONGEST_SOURCE = 255;

    /** With their remedies, this many stay far below 512 KB. */
    private static final int SHOWN = 20;

    @Override
    public void send(Message message) throws NotAccepted, InterruptedException {
        Alert first = message.first();
        boolean firing = first.getState() == AlertState.FIRING;
        ObjectNode event = Endpoint.JSON
                .objectNode()
                .put("routing_key", routingKey)
                .put("event_action", firing ? "trigger" : "resolve")
                .put("dedup_key", message.parts().get(0).getIncident());
        if (firing) {
            ObjectNode payload = event.putObject("payload")
                    .put("summary", Text.cut(message.isSingle() ? message.body() : message.title(), LONGEST_SUMMARY))
                    .put("source", Text.cut(first.getSystem(), LONGEST_SOURCE))
                    .put("severity", Names.label(first.getSeverity()))
                    .put("timestamp", first.getAt().toString())
                    .put("class", first.getRule());
            details(message, payload.putObject("custom_details"));
            ArrayNode targets = event.put("client", "AmpWatch").putArray("links");
            targets.addObject()
                    .put("text", "Console")
                    .put("href", message.isSingle() ? links.of(first) : links.overview());
            targets.addObject().put("text", "Runbook").put("href", first.getRunbook());
        }
        endpoint.post(event);
    }

    private static void details(Message message, ObjectNode details) {
        if (message.isSingle()) {
            describe(message.first(), details);
            return;
        }
        ArrayNode alerts = details.put("count", message.count()).putArray("alerts");
        message.alerts().stream()
                .limit(SHOWN)
                .forEach(alert -> describe(alert, alerts.addObject().put("summary", alert.getSummary())));
    }

    private static void describe(Alert alert, ObjectNode details) {
        details.put("cause", Names.label(alert.getCause()))
                .put("reasons", String.join(", ", alert.getReasons()))
                .put("remedy", alert.getRemedy());
    }
}
