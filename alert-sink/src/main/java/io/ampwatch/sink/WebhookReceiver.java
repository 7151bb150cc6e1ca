package io.ampwatch.sink;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.ampwatch.schemas.Http;
import io.ampwatch.schemas.Json;
import io.ampwatch.schemas.avro.Alert;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Posts {@code {"alerts": [...]}}. Any 2xx is acceptance; a redirect is not followed. */
final class WebhookReceiver implements Receiver {
    static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final URI url;
    private final Duration timeout;
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    WebhookReceiver(URI url, Duration timeout) {
        this.url = url;
        this.timeout = timeout;
    }

    @Override
    public void send(String messageId, Alert alert) throws NotAccepted, InterruptedException {
        try {
            int status = Http.send(client, request(messageId, alert), HttpResponse.BodyHandlers.discarding(), timeout)
                    .statusCode();
            if (status / 100 != 2) {
                throw new NotAccepted("HTTP " + status);
            }
        } catch (Http.NoAnswer e) {
            throw new NotAccepted(String.valueOf(e.getMessage()));
        }
    }

    private HttpRequest request(String messageId, Alert alert) {
        String body = JsonNodeFactory.instance
                .objectNode()
                .set("alerts", Json.of(List.of(alert)))
                .toString();
        HttpRequest.Builder request = Http.request(url)
                .header("Content-Type", "application/json")
                .header("webhook-id", messageId)
                .header("webhook-timestamp", String.valueOf(Instant.now().getEpochSecond()))
                .POST(HttpRequest.BodyPublishers.ofString(body));
        return request.build();
    }
}
