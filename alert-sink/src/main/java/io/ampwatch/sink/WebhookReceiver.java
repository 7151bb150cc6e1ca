package io.ampwatch.sink;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.ampwatch.schemas.Json;
import io.ampwatch.schemas.avro.Alert;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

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
        // The client's own time-out ends with the headers, and would let an endless body hold this receiver up.
        Future<HttpResponse<Void>> response =
                client.sendAsync(request(messageId, alert), HttpResponse.BodyHandlers.discarding());
        try {
            int status = response.get(timeout.toMillis(), TimeUnit.MILLISECONDS).statusCode();
            if (status / 100 != 2) {
                throw new NotAccepted("HTTP " + status);
            }
        } catch (ExecutionException e) {
            throw new NotAccepted(
                    Objects.requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
        } catch (TimeoutException e) {
            throw new NotAccepted("no answer in time");
        } finally {
            response.cancel(true);
        }
    }

    private HttpRequest request(String messageId, Alert alert) {
        String body = JsonNodeFactory.instance
                .objectNode()
                .set("alerts", Json.of(List.of(alert)))
                .toString();
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("webhook-id", messageId)
                .header("webhook-timestamp", String.valueOf(Instant.now().getEpochSecond()))
                .POST(HttpRequest.BodyPublishers.ofString(body));
        if (url.getUserInfo() != null) {
            byte[] credentials = url.getUserInfo().getBytes(StandardCharsets.UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        }
        return request.build();
    }
}
